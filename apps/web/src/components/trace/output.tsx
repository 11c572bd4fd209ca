import { memo, type ReactElement, useMemo } from "react";
import { readableJson } from "../editor/readable-json.ts";
import { codeHtml, languageOf } from "../rich-text/colour-code.ts";
import { escapeText } from "../rich-text/escape-text.ts";
import { diffRenderer, holdsPatch, patchLines } from "./diff-html.ts";
import { FoldedCode } from "./folded-code.tsx";
import { terminalHtml, terminalLines, withoutColours } from "./terminal-html.ts";

/** A line of a file as viewers number it: `12:`, `12→`, or `cat -n`'s tab. */
const NUMBERED = /^( *\d+[:\t→])(.*)$/;

interface OutputProps {
  text: string;
  raw?: boolean;
  unfolded?: boolean;
  /** Of the file that the call names. */
  language?: string;
}

/** A tool's output. A long one shows its head and its tail, where an error or a summary usually is. */
export const Output = memo(function Output({ text, raw, unfolded, language }: OutputProps): ReactElement {
  const shown = useMemo(() => {
    if (raw) return { text, toHtml: escapeText };
    const output = terminalLines(readableJson(text)).join("\n");
    return { text: output, toHtml: rendererFor(output, language) };
  }, [text, raw, language]);
  return <FoldedCode {...shown} unfolded={unfolded} />;
});

function rendererFor(output: string, named: string | undefined): (part: string) => string {
  if (withoutColours(output) !== output) return terminalHtml;
  if (holdsPatch(output)) return diffRenderer(patchLines(output));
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
