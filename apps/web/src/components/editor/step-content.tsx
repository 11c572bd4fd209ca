import "./trace.css";
import { capitalised, plural, type Step } from "@stepmark/core";
import { memo, type ReactElement } from "react";
import { RichText } from "../rich-text/rich-text.tsx";
import { Fold, FoldedOutput } from "./fold.tsx";
import { pairCalls } from "./pair-calls.ts";
import { readableJson } from "./readable-json.ts";
import { ToolCallView, ToolResultView } from "./tool-call.tsx";

/** A system prompt longer than this starts folded, so that it does not bury the first turn. */
const LONG_PROMPT = 400;

interface StepContentProps {
  steps: readonly Step[];
  index: number;
  raw?: boolean;
  /** Shows long output in full. */
  unfolded?: boolean;
}

/** A step's text, or a trace's turn. It takes all the steps because a call is shown with its later result. */
export const StepContent = memo(function StepContent(props: StepContentProps): ReactElement {
  const step = props.steps[props.index] ?? { text: "" };
  if (step.role || step.thinking || step.toolCalls || step.toolResults)
    return <Turn step={step} {...props} />;
  return step.text.trim() ? <RichText text={step.text} raw={props.raw} /> : <EmptyStep />;
});

function EmptyStep(): ReactElement {
  return <p className="muted small">(This step is empty)</p>;
}

function Turn({ step, steps, raw, unfolded }: StepContentProps & { step: Step }): ReactElement {
  const { role = "assistant", text, thinking, toolCalls = [], toolResults = [] } = step;
  const { resultsOf, callOf } = pairCalls(steps);
  const speaks = text.trim() !== "";
  if (role === "system" && text.length > LONG_PROMPT) {
    return (
      <div className="turn" data-role={role}>
        <Fold title={`System prompt, ${plural(text.length, "character")}`} unfolded={unfolded}>
          <RichText text={text} raw={raw} />
        </Fold>
      </div>
    );
  }
  const empty = !speaks && !thinking && toolCalls.length + toolResults.length === 0;
  return (
    <div className="turn" data-role={role}>
      {(speaks || thinking || empty) && <p className="eyebrow">{capitalised(role)}</p>}
      {thinking && (
        <div className="turn-thinking">
          <p className="tool-title">Thinking</p>
          <RichText text={thinking} raw={raw} />
        </div>
      )}
      {speaks && role === "tool" && (
        <FoldedOutput text={raw ? text : readableJson(text)} unfolded={unfolded} />
      )}
      {speaks && role !== "tool" && <RichText text={text} raw={raw} />}
      {empty && <EmptyStep />}
      {toolCalls.map((call, position) => (
        <ToolCallView key={position} results={resultsOf.get(call) ?? []} {...{ call, raw, unfolded }} />
      ))}
      {toolResults.map((result, position) => {
        const made = callOf.get(result);
        if (made && steps[made.step] === step) return null;
        const title = made
          ? `Result of ${made.call.name}, shown in step ${made.step + 1}`
          : `Result${result.name ? ` of ${result.name}` : ""}, with no call before it`;
        return (
          <Fold key={position} title={title} unfolded={unfolded || !made}>
            <ToolResultView {...{ result, raw, unfolded }} />
          </Fold>
        );
      })}
    </div>
  );
}
