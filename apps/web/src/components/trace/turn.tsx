import "./trace.css";
import { capitalised, plural, type Step } from "@stepmark/core";
import type { CSSProperties, ReactElement } from "react";
import { EmptyStep } from "../editor/empty-step.tsx";
import { readableJson } from "../editor/readable-json.ts";
import type { StepContentProps } from "../editor/step-content.tsx";
import { Pictures } from "../pictures/pictures.tsx";
import { escapeText } from "../rich-text/escape-text.ts";
import { RichText } from "../rich-text/rich-text.tsx";
import { Code } from "./code.tsx";
import { Fold } from "./fold.tsx";
import { Output } from "./output.tsx";
import { pairCalls } from "./pair-calls.ts";
import { ToolCallView, ToolResultView } from "./tool-call.tsx";

/** A system prompt longer than this starts folded, so that it does not bury the first turn. */
const LONG_PROMPT = 400;
/** Deeper sub-agents are indented no further. */
const MOST_INDENTS = 4;

type TurnProps = StepContentProps & { step: Step };

/** One message of a trace. A sub-agent's is indented under the call that started it. */
export function Turn(props: TurnProps): ReactElement {
  const { step, steps, index, raw, unfolded } = props;
  const { role, text } = step;
  const parent = pairCalls(steps).parentOf.get(step);
  const depth = parent && ({ "--depth": Math.min(parent.depth, MOST_INDENTS) } as CSSProperties);
  return (
    <div className={parent ? "turn nested" : "turn"} style={depth} data-role={role} data-step={index}>
      {parent && pairCalls(steps).parentOf.get(steps[index - 1] ?? step)?.call !== parent.call && (
        <p className="tool-title">
          Within the call <code>{parent.call.name}</code> of step {parent.step + 1}
        </p>
      )}
      {role === "system" && text.length > LONG_PROMPT ? (
        <Fold title={`System prompt, ${plural(text.length, "character")}`} unfolded={unfolded}>
          <RichText text={text} raw={raw} />
          <Pictures images={step.images} />
        </Fold>
      ) : (
        <Message {...props} />
      )}
    </div>
  );
}

function Message({ step, steps, raw, unfolded }: TurnProps): ReactElement {
  const { role, agent, text, thinking, images, toolCalls = [], toolResults = [] } = step;
  const { resultsOf, callOf } = pairCalls(steps);
  const speaks = text.trim() !== "";
  const empty = !speaks && !thinking && !images && toolCalls.length + toolResults.length === 0;
  const named = speaks || thinking || images || empty || (agent && toolCalls.length > 0);
  return (
    <>
      {named && (role || agent) && (
        <p className="eyebrow">
          {capitalised(role ?? "assistant")}
          {agent && <bdi className="turn-agent">{agent}</bdi>}
        </p>
      )}
      {thinking && (
        <div className="turn-thinking">
          <p className="tool-title">Thinking</p>
          <RichText text={thinking} raw={raw} />
        </div>
      )}
      {speaks && (role === "tool" ? <Output {...{ text, raw, unfolded }} /> : <Words {...{ text, raw }} />)}
      <Pictures images={images} />
      {empty && <EmptyStep />}
      {toolCalls.map((call, position) => (
        <ToolCallView key={position} results={resultsOf.get(call) ?? []} {...{ call, raw, unfolded }} />
      ))}
      {toolResults.map((result, position) => {
        const made = callOf.get(result);
        if (made && steps[made.step] === step) return null;
        const view = (
          <div key={position} className="tool-call">
            <ToolResultView {...{ result, raw, unfolded }} />
          </div>
        );
        // An agent that writes its commands in its text makes no call for their output to answer.
        if (!made && !result.callId) return view;
        const title = made
          ? `Result of ${made.call.name}, shown in step ${made.step + 1}`
          : `Result${result.name ? ` of ${result.name}` : ""}, with no call before it`;
        return (
          <Fold key={position} title={title} unfolded={unfolded || !made}>
            {view}
          </Fold>
        );
      })}
    </>
  );
}

/** Some agents answer in JSON, which reads better as an outline than as prose. */
function Words({ text, raw }: { text: string; raw?: boolean }): ReactElement {
  const outline = raw || !text.trimStart().startsWith("{") ? text : readableJson(text);
  return outline === text ? <RichText {...{ text, raw }} /> : <Code html={escapeText(outline)} />;
}
