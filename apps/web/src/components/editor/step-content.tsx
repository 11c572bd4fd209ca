import { type Step, stepText } from "@stepmark/core";
import { memo, type ReactNode } from "react";
import { onDemand } from "../../lib/on-demand.ts";
import { RichText } from "../rich-text/rich-text.tsx";
import { EmptyStep } from "./empty-step.tsx";

export interface StepContentProps {
  steps: readonly Step[];
  index: number;
  raw?: boolean;
  /** Shows long output in full. */
  unfolded?: boolean;
}

/** Code colours, diffs and the rest of what a turn needs, which a project of plain steps never fetches. */
export const useTurnView = onDemand(() => import("../trace/turn.tsx"));

export function isTurn(step: Step): boolean {
  return Boolean(step.role || step.thinking || step.toolCalls || step.toolResults || step.images);
}

/** A step's text, or a trace's turn. It takes all the steps because a call is shown with its later result. */
export const StepContent = memo(function StepContent(props: StepContentProps): ReactNode {
  const step = props.steps[props.index] ?? { text: "" };
  const view = useTurnView(isTurn(step));
  if (view) return <view.Turn step={step} {...props} />;
  if (view === null) {
    const failure =
      "[The formatting and pictures could not be fetched. Reload the page when you are online.]";
    return <RichText raw text={`${failure}\n${stepText(step)}`} />;
  }
  if (isTurn(step)) return null;
  return step.text.trim() ? <RichText text={step.text} raw={props.raw} /> : <EmptyStep />;
});
