import { escapeText } from "./escape-text.ts";

/** Rendered HTML that is kept from the Markdown parser, which sees only a placeholder with its index. */
export interface Slot {
  html: string;
  block: boolean;
}

/** Characters that need a slot of their own: the placeholder's delimiters, and those that markdown-it alters. */
export const RESERVED = /[\uE000\uE001\0\r\f\v]/g;

export function slotMark(index: number): string {
  return `\uE000${index}\uE001`;
}

export function fillSlots(text: string, slots: Slot[]): string {
  const parts = text.split(/\uE000(\d+)\uE001/);
  const slotAt = (index: number): Slot | undefined => slots[Number(parts[index])];
  return parts
    .map((part, index) => {
      if (index % 2 === 1) return slotAt(index)?.html;
      // A block breaks the line itself, so the white space around it would show as empty lines.
      const start = slotAt(index - 1)?.block ? part.trimStart() : part;
      return escapeText(slotAt(index + 1)?.block ? start.trimEnd() : start);
    })
    .join("");
}
