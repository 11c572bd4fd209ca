import type { StateBlock, StateInline } from "markdown-it";

/** Takes `_`, and any `*` that may be multiplication or a power, as text before emphasis sees it. */
export function operatorStars(state: StateInline, silent: boolean): boolean {
  const marker = state.src[state.pos];
  if (marker !== "*" && marker !== "_") return false;
  let end = state.pos;
  while (end < state.posMax && state.src[end] === marker) end++;
  const run = state.src.slice(state.pos, end);
  const before = state.src.charAt(state.pos - 1);
  const after = state.src.charAt(end);
  const opens =
    /^$|[\s("“[\u3000-\u9FFF\uFF00-\uFFEF]/.test(before) && (run.length > 1 ? /\S/ : /\p{L}/u).test(after);
  const closes = /\S/.test(before) && !/[a-zA-Z\d($\uE000]|-\d|\.\d/y.test(state.src.slice(end, end + 2));
  if (marker === "*" && run.length <= 3 && (opens || closes)) return false;
  if (!silent) state.pending += run;
  state.pos = end;
  return true;
}

/** A heading whose `#` cannot mean "number of", nor mark a GSM8K answer (`#### 72`). */
export function plainHeading(state: StateBlock, line: number, _end: number, silent: boolean): boolean {
  const text = state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);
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
