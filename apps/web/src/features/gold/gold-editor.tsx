import "./gold-editor.css";
import {
  describeAccepted,
  type GoldUse,
  type GoldVerdict,
  NO_ERROR,
  type Protocol,
  stopsAtError,
  type Task,
  takesRating,
} from "@stepmark/core";
import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { Button } from "../../components/button.tsx";
import { StepRow } from "../../components/editor/step-row.tsx";
import { TaskLayout } from "../../components/editor/task-layout.tsx";
import { Checkbox, Select, TextArea } from "../../components/fields.tsx";
import { RichText } from "../../components/rich-text/rich-text.tsx";
import { UnsavedWork } from "../../components/unsaved-work.tsx";
import { blurOnEscape, useKeys } from "../../lib/keys.ts";
import { GOLD_USE_NAMES } from "../../lib/names.ts";

export interface GoldWork {
  /** Its `firstErrors` is empty until something is marked. */
  verdict?: GoldVerdict;
  use: GoldUse;
}

interface GoldEditorProps {
  task: Task;
  protocol: Protocol;
  initial: GoldWork;
  /** For a caller that keeps the work itself. Otherwise leaving the page with changes asks first. */
  onChange?: (work: GoldWork) => void;
  submitLabel: string;
  onSubmit: (verdict: GoldVerdict, use: GoldUse) => void;
  /** Shown under the form. */
  aside?: ReactNode;
  /** Shown beside the submit button. */
  actions?: ReactNode;
}

const toggled = (steps: number[], step: number): number[] =>
  steps.includes(step) ? steps.filter((each) => each !== step) : [...steps, step].sort((a, b) => a - b);

/** The labelling view, with the acceptable verdicts to mark in place of ratings. */
export function GoldEditor({
  task,
  protocol,
  initial,
  onChange,
  submitLabel,
  onSubmit,
  aside,
  actions,
}: GoldEditorProps): ReactElement {
  const rated = task.steps.flatMap((step, index) => (takesRating(step) ? [index] : []));
  const everyStep = !stopsAtError(protocol);
  const [wrong, setWrong] = useState(initial.verdict?.negativeSteps ?? []);
  // The first wrong step is always accepted. Keep it out of `marked`, so that changing it leaves no stale mark.
  const [marked, setMarked] = useState(
    (initial.verdict?.firstErrors ?? []).filter((step) => step !== wrong[0]),
  );
  const [explanation, setExplanation] = useState(initial.verdict?.explanation ?? "");
  const [use, setUse] = useState(initial.use);
  const [cursor, setCursor] = useState(
    initial.verdict?.firstErrors.find((step) => step >= 0) ?? rated[0] ?? 0,
  );
  const explanationField = useRef<HTMLTextAreaElement>(null);

  const firstErrors = [...new Set([...marked, ...wrong.slice(0, 1)])].sort((a, b) => a - b);
  const verdict = { firstErrors, ...(wrong.length > 0 && { negativeSteps: wrong }), explanation };
  const signature = JSON.stringify([verdict, use]);
  const [untouched] = useState(signature);
  const reportChange = useEffectEvent(() => onChange?.({ verdict, use }));
  useEffect(() => void reportChange(), [signature]);
  const submit = (): void => {
    if (firstErrors.length > 0) onSubmit(verdict, use);
  };
  const mark = (step: number): void => setMarked(toggled(marked, step));
  const markWrong = (step: number): void => setWrong(toggled(wrong, step));
  const move = (by: number) => (): void => setCursor(rated[rated.indexOf(cursor) + by] ?? cursor);
  useKeys({
    ArrowUp: move(-1),
    ArrowDown: move(1),
    3: () => (everyStep ? markWrong : mark)(cursor),
    a: () => mark(cursor),
    n: () => mark(NO_ERROR),
    e: () => explanationField.current?.focus(),
    Enter: submit,
  });

  const form = (
    <div className="stack">
      {!onChange && signature !== untouched && <UnsavedWork what="your changes to this gold" />}
      <Checkbox
        label={
          <>
            “No error” is acceptable <kbd aria-hidden>N</kbd>
          </>
        }
        checked={marked.includes(NO_ERROR)}
        onChange={() => mark(NO_ERROR)}
      />
      <TextArea
        ref={explanationField}
        label={
          <>
            Explanation <kbd aria-hidden>E</kbd>
          </>
        }
        hint="Shown to those who miss it, once it is released. Escape leaves the field."
        maxLength={10_000}
        value={explanation}
        onChange={(event) => setExplanation(event.target.value)}
        onKeyDown={blurOnEscape}
      />
      {/[$\\]/.test(explanation) && (
        <div>
          <h2 className="eyebrow">Preview</h2>
          <RichText text={explanation} />
        </div>
      )}
      <Select label="Use as" value={use} options={GOLD_USE_NAMES} onChange={setUse} />
      {aside}
    </div>
  );
  const footer = (
    <>
      <p className="small gold-keys">
        <kbd>↑</kbd> <kbd>↓</kbd> Move <kbd>3</kbd>{" "}
        {everyStep ? "Wrong step" : "Acceptable first error; mark several if need be"}
        {everyStep && (
          <>
            <kbd>A</kbd> Also acceptable as the first error
          </>
        )}
      </p>
      <div className="row end">
        <span className="muted small" role="status">
          {firstErrors.length > 0 ? `Accepts ${describeAccepted(firstErrors)}` : "Mark a step, or no error"}
        </span>
        {actions}
        <Button variant="primary" shortcut="Enter" aria-disabled={firstErrors.length === 0} onClick={submit}>
          {submitLabel}
        </Button>
      </div>
    </>
  );
  const toggle = (
    index: number,
    title: string,
    pressed: boolean,
    act: (step: number) => void,
  ): ReactElement => (
    <button
      type="button"
      className="gold-mark"
      aria-pressed={pressed}
      onClick={() => {
        setCursor(index);
        act(index);
      }}
    >
      {title}
    </button>
  );
  const controls = (index: number): ReactNode =>
    rated.includes(index) && (
      <>
        {everyStep && toggle(index, "Wrong", wrong.includes(index), markWrong)}
        {toggle(index, "First error", firstErrors.includes(index), mark)}
      </>
    );
  return (
    <TaskLayout task={task} aside={form} footer={footer}>
      {task.steps.map((_, index) => (
        <StepRow
          key={index}
          steps={task.steps}
          index={index}
          current={index === cursor}
          tone={firstErrors.includes(index) || wrong.includes(index) ? "bad" : undefined}
          controls={controls(index)}
          onSelect={() => rated.includes(index) && setCursor(index)}
        />
      ))}
    </TaskLayout>
  );
}
