import { plural } from "@stepmark/core";
import { memo, type ReactElement, useMemo } from "react";
import { readableJson } from "../editor/readable-json.ts";
import { codeHtml, languageOf } from "../rich-text/colour-code.ts";
import { escapeText } from "../rich-text/escape-text.ts";
import { diffHtml, holdsPatch, patchLines } from "./diff-html.ts";
import { useOpen } from "./fold.tsx";
import { headAndTail } from "./head-and-tail.ts";
import { terminalHtml, terminalLines, withoutColours } from "./terminal-html.ts";

/** A line of a file as viewers number it: `12:`, `12→`, or `cat -n`'s tab. */
const NUMBERED = /^( *\d+[:\t→])(.*)$/;

/** Text in monospace. `html` must be inert. */
export function Code({ html }: { html: string }): ReactElement {
  // React rewrites the content, and so loses a search's marks, whenever this object is a new one.
  const content = useMemo(() => ({ __html: html }), [html]);
  return <pre className="code" dir="auto" dangerouslySetInnerHTML={content} />;
}

/** The lines of a tool's output as they are shown, with any colour codes. */
function outputLines(text: string): string[] {
  return terminalLines(readableJson(text));
}

interface OutputProps {
  text: string;
  raw?: boolean;
  unfolded?: boolean;
  /** Of the file that the call names. */
  language?: string;
}

/** A tool's output. A long one is folded to its head and its tail, where an error or a summary usually is. */
export const Output = memo(function Output({ text, raw, unfolded, language }: OutputProps): ReactElement {
  const [open, toggle] = useOpen(unfolded);
  const { whole, folded, toHtml } = useMemo(() => {
    const whole = raw ? text : outputLines(text).join("\n");
    return { whole, folded: headAndTail(whole), toHtml: raw ? escapeText : rendererFor(whole, language) };
  }, [text, raw, language]);
  const [head, tail] = useMemo(
    () => (folded && !open ? [folded.head, folded.tail] : [whole]).map(toHtml),
    [whole, folded, open, toHtml],
  );
  return (
    <>
      <Code html={head ?? ""} />
      {folded && (
        <button type="button" className="fold-toggle output-fold" aria-expanded={open} onClick={toggle}>
          {open ? "Show less" : `Show ${plural(folded.count, `more ${folded.unit}`)}`}
        </button>
      )}
      {tail !== undefined && <Code html={tail} />}
    </>
  );
});

function rendererFor(output: string, named: string | undefined): (part: string) => string {
  if (withoutColours(output) !== output) return terminalHtml;
  if (holdsPatch(output)) {
    // A part is the output's start or its end, and only the whole tells where the patch begins.
    const lines = patchLines(output);
    return (part) => {
      const texts = part.split("\n");
      const first = output.startsWith(part) ? 0 : lines.length - texts.length;
      return diffHtml(texts.map((text, at) => ({ kind: lines[first + at]?.kind ?? "same", text })));
    };
  }
  const language = named ?? languageOf(/[\w/]\.\w+(?=[\s:\]])/.exec(output.slice(0, 400))?.[0]);
  return (part) =>
    part
      .split("\n")
      .map((line, at) => {
        // Each line is coloured alone, since a viewer's window may start inside a string or a comment.
        const [, number, code = ""] = (at < 2000 && NUMBERED.exec(line)) || [];
        return number && language
          ? `<span class="muted">${number}</span>${codeHtml(code, language)}`
          : escapeText(line);
      })
      .join("\n");
}
