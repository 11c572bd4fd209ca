import type { ToolCall, ToolResult } from "@stepmark/core";
import { Fragment, type ReactElement, useMemo } from "react";
import { Pictures } from "../pictures/pictures.tsx";
import { codeHtml } from "../rich-text/colour-code.ts";
import { escapeText } from "../rich-text/escape-text.ts";
import { callParts } from "./call-parts.ts";
import { diffHtml } from "./diff-html.ts";
import { Code, Output } from "./output.tsx";

interface Shown {
  raw?: boolean;
  unfolded?: boolean;
}

/** A call above its results. The arguments are what is judged, so they are never folded. */
export function ToolCallView({
  call,
  results,
  raw,
  unfolded,
}: Shown & { call: ToolCall; results: ToolResult[] }): ReactElement {
  const { outline, blocks, language } = useMemo(() => {
    if (raw) return { outline: call.arguments, blocks: [] };
    const { parts, ...rest } = callParts(call);
    const blocks = parts.map((part) => ({
      name: part.name,
      html: "diff" in part ? diffHtml(part.diff) : codeHtml(part.code, part.language),
    }));
    return { ...rest, blocks };
  }, [call, raw]);
  return (
    <div className="tool-call">
      <div className="tool-part">
        <p className="tool-title">
          Call <code>{call.name}</code>
        </p>
        {outline && <Code html={escapeText(outline)} />}
        {blocks.map(({ name, html }, position) => (
          <Fragment key={position}>
            {name && <p className="tool-argument">{name}:</p>}
            <Code html={html} />
          </Fragment>
        ))}
      </div>
      {results.map((result, position) => (
        <ToolResultView key={position} {...{ result, raw, unfolded, language }} />
      ))}
      {results.length === 0 && <p className="tool-part tool-result muted small">No result was recorded</p>}
    </div>
  );
}

export function ToolResultView({
  result,
  ...shown
}: Shown & { result: ToolResult; language?: string }): ReactElement {
  const { text, isError, images } = result;
  return (
    <div className="tool-part tool-result">
      <p className="tool-title">
        {isError ? <strong>Result: the tool reported an error</strong> : "Result"}
        {text === "" && !images && " (empty)"}
      </p>
      {text !== "" && <Output text={text} {...shown} />}
      <Pictures images={images} />
    </div>
  );
}
