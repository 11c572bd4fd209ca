const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** Control characters, and the invisible ones that reorder text. Tabs and line ends pass. */
export const UNSEEN = /(?![\t\n]|\r\n)[\p{Cc}\u202A-\u202E\u2066-\u2069]/u;
const SPECIAL = new RegExp(`[&<>"]|${UNSEEN.source}`, "gu");

/** Escapes text for HTML, and shows each invisible character as its code point. */
export function escapeText(text: string): string {
  return text.replace(SPECIAL, (character) => ENTITIES[character] ?? codePointBadge(character));
}

function codePointBadge(character: string): string {
  const code = character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
  return `<span class="rich-control">U+${code}</span>`;
}
