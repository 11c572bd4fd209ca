import type { ToolCall, ToolResult } from "@stepmark/core";
import { memo, type ReactElement, useMemo } from "react";
import { Pictures } from "../pictures/pictures.tsx";
import { codeHtml } from "../rich-text/colour-code.ts";
import { escapeText } from "../rich-text/escape-text.ts";
import { type CallPart, type CallParts, callParts, writesFile } from "./call-parts.ts";
import { Code } from "./code.tsx";
import { diffRenderer, diffText } from "./diff-html.ts";
import { FoldedCode } from "./folded-code.tsx";
import { Output } from "./output.tsx";

interface Shown {
  raw?: boolean;
  unfolded?: boolean;
}

/** A call above its results. The arguments are what is judged, so only a new file's contents are folded. */
export function ToolCallView({
  call,
  results,
  raw,
  unfolded,
}: Shown & { call: ToolCall; results: ToolResult[] }): ReactElement {
  const { outline, parts, language } = useMemo(
    (): CallParts => (raw ? { outline: call.arguments, parts: [] } : callParts(call)),
    [call, raw],
  );
  return (
    <div className="tool-call">
      <div className="tool-part">
        <p className="tool-title">
          Call <code>{call.name}</code>
        </p>
        {outline && <Code html={escapeText(outline)} />}
        {parts.map((part, position) => (
          <Argument key={position} {...{ part, unfolded }} />
        ))}
      </div>
      {results.map((result, position) => (
        <ToolResultView key={position} {...{ result, raw, unfolded, language }} />
      ))}
      {results.length === 0 && <p className="tool-part tool-result muted small">No result was recorded</p>}
    </div>
  );
}

const Argument = memo(function Argument({
  part,
  unfolded,
}: {
  part: CallPart;
  unfolded?: boolean;
}): ReactElement {
  const [text, toHtml] =
    "diff" in part ? [diffText(part.diff), diffRenderer(part.diff)] : [part.code, codeRenderer(part)];
  return (
    <>
      {part.name && <p className="tool-argument">{part.name}:</p>}
      {writesFile(part) ? <FoldedCode {...{ text, toHtml, unfolded }} /> : <Code html={toHtml(text)} />}
    </>
  );
});

/** A tail may start inside a string or a comment, so each of its lines is coloured alone. */
function codeRenderer({ code, language }: { code: string; language?: string }): (part: string) => string {
  return (part) =>
    (code.startsWith(part) ? [part] : part.split("\n")).map((each) => codeHtml(each, language)).join("\n");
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
