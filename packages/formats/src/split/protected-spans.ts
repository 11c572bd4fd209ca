type Span = [start: number, end: number];

const OPENER = new RegExp(
  [
    /^[ \t]*(?:`{3,}(?=[^`\n]*$)|~{3,})/, // a code fence
    /^[ \t]*\|.*(?=\n[ \t]*\|)/, // a table's first row
    /^[ |:]{0,20}-{3,200}[ :]{0,20}\|.*/, // the rule under a table's header
    /`[^`\n]*`/,
    /\\begin\{[A-Za-z]{1,30}\*?\}/,
    /\\[\s\S]/, // \[ and \(, and any escape, so that \$ and \\[2pt] open nothing
    /\$\$?|\[asy\]|<table\b/,
  ]
    .map((pattern) => pattern.source)
    .join("|"),
  "gm",
);

/** Each unclosed opener costs a search to the end of the text. */
const MAX_UNCLOSED_OPENERS = 100;

const CLOSERS = new Map([
  ["\\[", "\\]"],
  ["\\(", "\\)"],
  ["$$", "$$"],
  ["[asy]", "[/asy]"],
  ["<table", "</table>"],
]);

/** Two dollars further apart than this are not one inline formula. */
const MAX_FORMULA_LENGTH = 2000;

/** The formulas, tables and code that no split may fall inside, in order. An unclosed opener is ignored. */
export function protectedSpans(text: string): Span[] {
  const spans: Span[] = [];
  const unclosed = new Set<string>();
  const openers = new RegExp(OPENER);
  for (let match = openers.exec(text); match; match = openers.exec(text)) {
    const [opener] = match;
    if (unclosed.has(opener) || unclosed.size > MAX_UNCLOSED_OPENERS) continue;
    const isRule = /^[ |:]*---/.test(opener);
    const isRow = isRule || opener.trimStart().startsWith("|");
    const end = isRow
      ? endOfRows(text, openers.lastIndex, !opener.trimStart().startsWith("|"))
      : endOf(opener, text, openers.lastIndex);
    if (end === NEVER_CLOSED) unclosed.add(opener);
    if (end < 0) continue;
    // A table without outer bars is known by the rule under its header, which is the line above.
    spans.push([isRule ? Math.max(match.index - 2, spans.at(-1)?.[1] ?? 0) : match.index, end]);
    openers.lastIndex = end;
  }
  return spans;
}

const NOT_AN_OPENER = -1;
const NEVER_CLOSED = -2;

function endOf(opener: string, text: string, from: number): number {
  const trimmed = opener.trim();
  if (/^(?:`{3,}|~{3,})$/.test(trimmed)) return endOfFence(trimmed, text, from);
  if (trimmed.startsWith("`")) return from;
  if (opener === "$") return endOfInlineMaths(text, from);
  if (opener.startsWith("\\begin")) return endOfEnvironment(opener, text, from);
  const closer = CLOSERS.get(opener);
  if (!closer) return NOT_AN_OPENER;
  const at = text.indexOf(closer, from);
  return at < 0 ? NEVER_CLOSED : at + closer.length;
}

/** As in Markdown, an unclosed fence runs to the end. */
function endOfFence(fence: string, text: string, from: number): number {
  const closer = fence.startsWith("`") ? /(?<!`)(`{3,})[ \t]*$/gm : /^[ \t]*(~{3,})[ \t]*$/gm;
  closer.lastIndex = from;
  for (let match = closer.exec(text); match; match = closer.exec(text)) {
    if ((match[1] ?? "").length >= fence.length) return closer.lastIndex;
  }
  return text.length;
}

function endOfRows(text: string, from: number, lacksOuterBars: boolean): number {
  const row = lacksOuterBars ? /\n[^\n|]*\|.*/y : /\n[ \t]*\|.*/y;
  let end = from;
  for (row.lastIndex = from; row.test(text); ) end = row.lastIndex;
  return end;
}

/** Within a line any two dollars may pair. Across lines they must not look like two prices. */
function endOfInlineMaths(text: string, from: number): number {
  let at = text.indexOf("$", from);
  while (at > 0 && text[at - 1] === "\\") at = text.indexOf("$", at + 1);
  if (at < 0) return NEVER_CLOSED;
  if (at - from > MAX_FORMULA_LENGTH) return NOT_AN_OPENER;
  const inside = text.slice(from, at);
  if (/[\d$]/.test(text[at + 1] ?? "") && /^\d/.test(inside)) return NOT_AN_OPENER;
  if (!inside.includes("\n")) return at + 1;
  const isProse =
    /\n[ \t]*\n/.test(inside) || (/^\d|\s$/.test(inside) && /[.!?:]\s*\n|(?:\s[a-z]{2,}){3}/i.test(inside));
  return isProse || /\d/.test(text[at + 1] ?? "") ? NOT_AN_OPENER : at + 1;
}

function endOfEnvironment(opener: string, text: string, from: number): number {
  const closer = opener.replace("begin", "end");
  let end = text.indexOf(closer, from);
  if (end < 0) return NEVER_CLOSED;
  // Each further opener before this closer moves the end on to the next closer.
  for (let inner = from; ; ) {
    const nested = text.slice(inner, end).indexOf(opener);
    const next = nested < 0 ? -1 : text.indexOf(closer, end + 1);
    if (next < 0) return end + closer.length;
    inner += nested + opener.length;
    end = next;
  }
}
