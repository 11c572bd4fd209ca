/** A number with thousands separators, and perhaps a unit. */
export const THOUSANDS = /^-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?(?: ?[a-zA-Z%°][^,]*)?$/;

/** The items of a list. Where they are spaced, as in `1,000, 2,000`, a bare comma may be a thousands separator. */
export function splitItems(text: string): string[] {
  const spaced = splitOutsideBrackets(text, /,? (?:and|or) |, |;/y);
  return spaced.flatMap((item) =>
    spaced.length > 1 && THOUSANDS.test(item) ? [item] : splitOutsideBrackets(item, /,/y),
  );
}

export function splitOutsideBrackets(text: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let start = 0;
  for (let at = 0, depth = 0; at < text.length && depth >= 0; at++) {
    const letter = text.charAt(at);
    if ("([{".includes(letter) || text.startsWith("\\langle", at)) depth++;
    else if (")]}".includes(letter) || text.startsWith("\\rangle", at)) depth--;
    separator.lastIndex = at;
    if (depth !== 0 || !separator.test(text)) continue;
    parts.push(text.slice(start, at).trim());
    start = separator.lastIndex;
    at = start - 1;
  }
  return [...parts, text.slice(start).trim()];
}
