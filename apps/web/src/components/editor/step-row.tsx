import "./task-layout.css";
import type { TaskStep } from "@stepmark/core";
import type { ReactElement, ReactNode } from "react";
import { useKeepInView } from "./keep-in-view.ts";
import { SECTION_TITLES, sectionStartingAt } from "./landmarks.ts";
import { StepContent } from "./step-content.tsx";

interface RowProps {
  current?: boolean;
  tone?: "bad" | "good";
  dimmed?: boolean;
  controls?: ReactNode;
  onSelect?: () => void;
  children?: ReactNode;
}

interface StepRowProps extends RowProps {
  steps: readonly TaskStep[];
  index: number;
  raw?: boolean;
  /** Shows long output in full. */
  unfolded?: boolean;
}

/** One numbered step, under a heading where thinking starts or ends. `children` go below its text. */
export function StepRow({ steps, index, raw, unfolded, children, ...row }: StepRowProps): ReactElement {
  const section = sectionStartingAt(steps, index);
  return (
    <>
      {section && <h3 className="eyebrow steps-section">{SECTION_TITLES[section]}</h3>}
      <Row name={`Step ${index + 1}`} number={index + 1} step={index} {...row}>
        <StepContent {...{ steps, index, raw, unfolded }} />
        {children}
      </Row>
    </>
  );
}

/** A line that the cursor can rest on. */
export function Row({
  name,
  number,
  step,
  current,
  tone,
  dimmed,
  controls,
  onSelect,
  children,
}: RowProps & { name: string; number?: ReactNode; step?: number }): ReactElement {
  const ref = useKeepInView<HTMLDivElement>(current);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the arrow keys select rows
    // biome-ignore lint/a11y/useSemanticElements: a fieldset cannot shrink round wide formulas
    <div
      ref={ref}
      role="group"
      aria-label={name}
      aria-current={current || undefined}
      data-step={step}
      tabIndex={-1}
      className={["step", tone && `tinted tone-${tone}`, dimmed && "dimmed"].filter(Boolean).join(" ")}
      onClick={({ target }) => {
        if (!(target as Element).closest("button, summary, a, input, textarea, label")) onSelect?.();
      }}
    >
      <span className="step-number" aria-hidden>
        {number}
      </span>
      <div className="step-controls">{controls}</div>
      <div className="step-body">{children}</div>
    </div>
  );
}
