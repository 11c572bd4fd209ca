import { escapeText } from "./escape-text.ts";

/** Rendered HTML that is kept from the Markdown parser, which sees only a placeholder with its index. */
export interface Slot {
  html: string;
  block: boolean;
  inlineMaths?: boolean;
}

/** Characters that need a slot of their own: the placeholder's delimiters, and those that markdown-it alters. */
export const RESERVED = /[\uE000\uE001\0\r\f\v]/g;

export function slotMark(index: number): string {
  return `\uE000${index}\uE001`;
}

/** A browser may break the line after a typeset formula whatever follows, which would leave these alone on the next. */
const PUNCTUATION = /^[.,;:!?)\]”’。，、；：！？）]{1,3}/;

export function fillSlots(text: string, slots: Slot[]): string {
  const parts = text.split(/\uE000(\d+)\uE001/);
  const slotAt = (index: number): Slot | undefined => slots[Number(parts[index])];
  const punctuationAfter = (index: number): string =>
    (slotAt(index)?.inlineMaths && PUNCTUATION.exec(parts[index + 1] ?? "")?.[0]) || "";
  return parts
    .map((whole, index) => {
      if (index % 2 === 1) {
        const [html, marks] = [slotAt(index)?.html, punctuationAfter(index)];
        if (!marks) return html;
        return `<span class="rich-punctuated" style="--room:${marks.length}rem">${html}<span>${marks}</span></span>`;
      }
      const part = whole.slice(punctuationAfter(index - 1).length);
      // A block breaks the line itself, so the white space around it would show as empty lines.
      const start = slotAt(index - 1)?.block ? part.trimStart() : part;
      return escapeText(slotAt(index + 1)?.block ? start.trimEnd() : start);
    })
    .join("");
}
