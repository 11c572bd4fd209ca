import type { StateBlock, StateInline } from "markdown-it";

/** Where emphasis may start and end. A `*` that could be a product, a power or a label such as `(*)` is text. */
const BEFORE_OPENER = /^$|[\s("“[\u3000-\u9FFF\uFF00-\uFFEF]/;
const AFTER_CLOSER = /^(?![a-zA-Z\d($\uE000]|[-.]\d)/;

/** Bold may also touch a word on one side, where what stands there cannot be a power such as `x**2` or `a**b`. */
const TOUCHING_OPENER =
  /(?<=\p{L}{2}|[:,.;])\*\*(?=\p{L}{2}|(?<=[:,;]..)[\d\uE000])[^*\n]{1,200}(?<!\s)\*\*(?![\p{L}\d(*\uE000]|[-.]\d)/uy;
const TOUCHING_CLOSER =
  /(?<=[:!?]|\p{L}[.,;])\*\*(?!\*)|(?<=\p{L}{2}|\uE001)\*\*\p{L}{2}(?![^\s*]*\*)|(?<=\d[.)]?)\*\*\p{Lu}\p{Ll}/uy;

function matchesAt(pattern: RegExp, { src, pos }: StateInline): boolean {
  pattern.lastIndex = pos;
  return pattern.test(src);
}

/** Replaces markdown-it's search for emphasis marks, but not its pairing of them. `_` is always text. */
export function emphasisMarks(state: StateInline, silent: boolean): boolean {
  const marker = state.src[state.pos];
  if (silent || (marker !== "*" && marker !== "_")) return false;
  let end = state.pos;
  while (end < state.posMax && state.src[end] === marker) end++;
  const length = end - state.pos;
  const before = state.src.charAt(state.pos - 1);
  const after = state.src.slice(end, end + 2);
  const open =
    (BEFORE_OPENER.test(before) && (length > 1 ? /^[^\s)\]}]/ : /^\p{L}/u).test(after)) ||
    matchesAt(TOUCHING_OPENER, state);
  const close = (/[^\s([{^]/.test(before) && AFTER_CLOSER.test(after)) || matchesAt(TOUCHING_CLOSER, state);
  if (marker === "*" && length <= 3 && (open || close)) {
    for (let mark = 0; mark < length; mark++) {
      state.push("text", "", 0).content = marker;
      const token = state.tokens.length - 1;
      state.delimiters.push({ marker: marker.charCodeAt(0), length, token, end: -1, open, close });
    }
  } else {
    state.pending += marker.repeat(length);
  }
  state.pos = end;
  return true;
}

/** `[i]…[/i]` or `[b]…[/b]`. An `[i]` with no end tag of its own is an index, as in `a[i]`. */
export const FORUM_EMPHASIS = /\[([ib])\]((?:(?!\[\/?\1\]).){1,2000})\[\/\1\]/s;
const FORUM_EMPHASIS_HERE = new RegExp(FORUM_EMPHASIS, "sy");

export function forumEmphasis(state: StateInline, silent: boolean): boolean {
  FORUM_EMPHASIS_HERE.lastIndex = state.pos;
  const [whole, letter] = FORUM_EMPHASIS_HERE.exec(state.src) ?? [];
  const { pos, posMax } = state;
  if (silent || !whole || pos + whole.length > posMax) return false;
  const tag = letter === "i" ? "em" : "strong";
  state.push(`${tag}_open`, tag, 1);
  state.pos = pos + "[i]".length;
  state.posMax = pos + whole.length - "[/i]".length;
  state.md.inline.tokenize(state);
  state.push(`${tag}_close`, tag, -1);
  state.pos = pos + whole.length;
  state.posMax = posMax;
  return true;
}

/** A heading whose `#` cannot mean "number of", nor mark a GSM8K answer (`#### 72`). */
export function plainHeading(state: StateBlock, line: number, _end: number, silent: boolean): boolean {
  const text = lineText(state, line);
  const marks = /^(?:#(?= \p{Lu}[^=]*$)|#{2,6}(?= (?:\*\*|\d+[.)] )?\p{L}| \*\*))/u.exec(text)?.[0];
  if (!marks) return false;
  if (silent) return true;
  state.line = line + 1;
  state.push("heading_open", "div", 1).attrSet("class", "rich-heading");
  const inline = state.push("inline", "", 0);
  inline.content = text.slice(marks.length).trim();
  inline.children = [];
  state.push("heading_close", "div", -1);
  return true;
}

/** Ends a table at a line with fewer cells than the one above, which Markdown would pad out to a row. */
export function tableEnd(state: StateBlock, line: number, _end: number, silent: boolean): boolean {
  if (!silent || state.parentType !== "table") return false;
  const cells = (at: number): number =>
    lineText(state, at)
      .trim()
      .slice(1, -1)
      .split(/(?<!\\)\|/).length;
  return !lineText(state, line).includes("|") || cells(line) < cells(line - 1);
}

function lineText(state: StateBlock, line: number): string {
  return state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);
}
