import { escapeText } from "./escape-text.ts";
import { FORUM_EMPHASIS } from "./markdown-rules.ts";
import { segmentHtml } from "./segment-html.ts";
import { type Segment, splitText } from "./split-text.ts";
import { MAX_FORMULA_LENGTH } from "./typeset.ts";

/** More than a table's column shows; the style sheet trims the rest. */
const LENGTH = 200;

/** The start of a text as one line of HTML. A formula is in it whole or not at all. */
export function excerptHtml(text: string): string {
  let html = "";
  let room = LENGTH;
  const start = text.slice(0, LENGTH + MAX_FORMULA_LENGTH).replace(new RegExp(FORUM_EMPHASIS, "gs"), "$2");
  for (const segment of splitText(start.trim())) {
    if (room <= 0) return `${html}…`;
    const placeholder = placeholderFor(segment);
    if (placeholder) {
      html += ` <span class="rich-omitted">[${placeholder}]</span> `;
      room -= placeholder.length;
    } else if (segment.kind === "formula") {
      const formula = segmentHtml({ ...segment, display: false, tex: segment.tex.replace(TALL, "\\frac") });
      html += segment.display ? ` ${formula} ` : formula;
      room -= segment.tex.length;
    } else {
      const characters = [...segment.body.replace(/[ \t\r\n]+/g, " ")];
      html += escapeText(characters.slice(0, room).join(""));
      room -= characters.length;
      if (room < 0) return `${html}…`;
    }
  }
  return html;
}

const TALL = /\\[dc]frac(?![a-zA-Z])/g;

function placeholderFor(segment: Segment): string | undefined {
  if (segment.kind === "figure") return "figure";
  if (segment.kind === "code-block") return "code";
  if (segment.kind !== "formula") return undefined;
  if (/\\begin\{tabular/.test(segment.tex)) return "table";
  return /\\\\|\\begin\{(?:al|eq|ga)|\\tag/.test(segment.tex) || segment.tex.length > LENGTH
    ? "formula"
    : undefined;
}
