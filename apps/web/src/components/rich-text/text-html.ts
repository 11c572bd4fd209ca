import { escapeText } from "./escape-text.ts";
import { markdownHtml } from "./markdown.ts";
import { segmentHtml } from "./segment-html.ts";
import { RESERVED, type Slot, slotMark } from "./slots.ts";
import { splitText } from "./split-text.ts";
import { typeset } from "./typeset.ts";

/** PRM800K's closing line: `# Answer`, a blank line, then the answer. */
const ANSWER_LINE = /(?:^|\n)# Answer[ \t]*\n\s*(\S[^\n]*)$/;

/** What follows this many characters is shown raw, which bounds the time that one text can take. */
const MAX_LENGTH = 50_000;

export function rawHtml(text: string): string {
  return `<div class="rich-raw">${escapeText(text)}</div>`;
}

/** Markdown with maths as inert HTML. Only `trusted` text makes links. */
export function textHtml(source: string, trusted = false): string {
  const text = source.replaceAll("\r\n", "\n");
  if (text.length > MAX_LENGTH) {
    const cut = text.lastIndexOf("\n", MAX_LENGTH) + 1;
    return bodyHtml(text.slice(0, cut), trusted) + rawHtml(text.slice(cut));
  }
  const answer = trusted ? null : ANSWER_LINE.exec(text.trimEnd());
  if (!answer) return bodyHtml(text, trusted);
  const line = `<div class="rich-block rich-answer"><strong>Answer</strong> ${answerHtml(answer[1] ?? "")}</div>`;
  return bodyHtml(text.slice(0, answer.index), false) + line;
}

/** A final answer, which is bare LaTeX unless it has delimiters of its own or reads as words or money. */
export function answerHtml(source: string): string {
  const text = source.trim();
  if (text.length > MAX_LENGTH) return escapeText(text);
  const segments = splitText(text);
  const delimited = segments.some(
    (segment) => segment.kind !== "prose" && /^(?:\$|\\[([])/.test(segment.source),
  );
  const outsideGroups = text.replace(/\\[a-zA-Z]+|\{[^{}]*\}/g, "");
  const marked = /\\|[\^_{]/.test(text);
  // Maths mode would close up the gaps in `3 1/2` and `no solution`.
  const words = /[a-zA-Z]{2,20} [a-zA-Z]{2}|\d [\da-z]{2}|\d \d|[^\0-\u03FF\u2190-\u22FF]/.test(
    outsideGroups,
  );
  const plain = words || (!marked && /[a-zA-Z]{3}|^\(?[A-Z]\)?$|[$~]|\d,\d{3}/.test(text));
  const html = delimited || plain || !text ? undefined : typeset(text, false);
  return html ? `<span class="rich-maths" dir="ltr">${html}</span>` : segments.map(segmentHtml).join("");
}

function bodyHtml(text: string, trusted: boolean): string {
  const slots: Slot[] = [];
  const hold = (slot: Slot): string => slotMark(slots.push(slot) - 1);
  const markdown = splitText(text).map((segment) =>
    segment.kind === "prose"
      ? segment.body.replace(RESERVED, (character) => hold({ html: escapeText(character), block: false }))
      : hold({
          html: segmentHtml(segment),
          block: segment.kind === "formula" ? segment.display : segment.kind !== "code",
          inlineMaths: segment.kind === "formula" && !segment.display,
        }),
  );
  return markdownHtml(markdown.join(""), slots, trusted);
}
