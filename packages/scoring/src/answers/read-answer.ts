import { type Expression, readExpression } from "./expression.ts";
import { compact } from "./normalise.ts";
import { Unreadable } from "./numeric.ts";
import { splitItems, splitOutsideBrackets, THOUSANDS } from "./split.ts";
import { VARIABLE } from "./tokenise.ts";
import { type Quantity, splitUnit } from "./units.ts";

type Shape =
  | ({ kind: "quantity" } & Quantity)
  /** `difference` is the left side less the right. */
  | { kind: "equation"; difference: Expression }
  /** `brackets` is a pair such as `(]`, or `list`, `set`, `union` or `matrix`. */
  | { kind: "collection"; brackets: string; items: Answer[] }
  | { kind: "choice" | "words" | "infinity"; label: string }
  | { kind: "numeral"; digits: string; base: string }
  | { kind: "unreadable" };

export type Answer = Shape & {
  text: string;
  /** The `x` of `x = 5`, which also keeps its reading as an equation. */
  name?: string;
  equation?: Answer;
};

const MAX_DEPTH = 5;
const NAME = new RegExp(`^(?:${VARIABLE}(?:\\([a-z]\\))?|[A-Z]{2}|\\([a-z](?:, ?[a-z])+\\))$`);
const MATRIX = /^\\begin\{([pb]?matrix)\}(.*)\\end\{\1\}$/;

/** The structure of a normalised answer. */
export function readAnswer(source: string, depth = 0): Answer {
  const text = source.trim();
  try {
    if (depth > MAX_DEPTH) throw new Unreadable();
    return { ...readShape(text, (part) => readAnswer(part, depth + 1)), text: compact(text) };
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { kind: "unreadable", text: compact(text) };
  }
}

type Read = (text: string) => Answer;

function readShape(text: string, read: Read): Shape | Answer {
  if (THOUSANDS.test(text)) return read(text.replaceAll(",", ""));
  return (
    readLabel(text) ??
    readList(text, read) ??
    readRelation(text, read) ??
    readBracketed(text, read) ??
    readQuantity(text)
  );
}

function readLabel(text: string): Shape | null {
  const choice =
    /^(?:([A-H])\)?|\( ?([A-Ha-h]) ?\)|\(([A-H])\) (?![+*/^=]|.*(?:\b[A-H]\b|\bor\b|\bnot\b)).+)$/.exec(text);
  if (choice) return { kind: "choice", label: (choice[1] ?? choice[2] ?? choice[3] ?? "").toUpperCase() };
  const infinity = /^(?:\+|(-))? ?(?:\\infty|infinity|inf)$/.exec(text);
  if (infinity) return { kind: "infinity", label: infinity[1] ?? "+" };
  if (
    /^[a-zA-Z][a-zA-Z ']+[a-zA-Z]$|^no$/i.test(text) &&
    !/^(?:[a-zA-Z] )+[a-zA-Z]$|^(?:sin|cos|tan|cot|ln|log) /.test(text)
  ) {
    return { kind: "words", label: text };
  }
  const numeral = /^(\d[\dA-F]*)_\{?(\d+)\}?$/.exec(text);
  return numeral && { kind: "numeral", digits: numeral[1] ?? "", base: numeral[2] ?? "" };
}

function readList(text: string, read: Read): Shape | null {
  const parts = splitItems(text);
  if (parts.length === 1 && !text.includes("\\pm")) return null;
  // A lone `\pm` inside a collection is left to that collection.
  if (parts.length === 1 && /[,&]|\\\{|\\\\/.test(text)) return null;
  const items = parts.flatMap(expandSigns).map(read);
  const oneName = items.every((item) => item.name !== undefined && item.name === items[0]?.name);
  const unordered = oneName || / or |\\pm/.test(text);
  return { kind: "collection", brackets: unordered ? "set" : "list", items };
}

function expandSigns(text: string): string[] {
  const signs = text.split("\\pm").length - 1;
  if (signs > 1) throw new Unreadable();
  return signs === 0 ? [text] : [text.replace("\\pm", "+"), text.replace("\\pm", "-")];
}

function readRelation(text: string, read: Read): Shape | Answer | null {
  const [left = "", right, ...more] = splitOutsideBrackets(text, /=|\\in(?![a-z])/y);
  if (right === undefined) return readInequality(text, read);
  if (more.length > 0) throw new Unreadable();
  if (!NAME.test(left)) return { kind: "equation", difference: readExpression(`${left}-(${right})`) };
  return { ...read(right), name: compact(left), equation: read(`(${left})=${right}`) };
}

/** Bounds on one variable, as an interval. */
function readInequality(text: string, read: Read): Answer | null {
  if (!/[<≤>≥]/.test(text)) return null;
  const ascending = !/[>≥]/.test(text);
  if (!ascending && /[<≤]/.test(text)) throw new Unreadable();
  const parts = text.split(/([<≤>≥])/).map((part) => part.trim());
  if (!ascending) parts.reverse();
  if (parts.length === 3 && NAME.test(parts[0] ?? "")) parts.unshift("-\\infty", "<");
  else if (parts.length === 3) parts.push("<", "\\infty");
  const [low, lowSign = "", name = "", highSign = "", high] = parts;
  if (parts.length !== 5 || !NAME.test(name)) throw new Unreadable();
  const interval = read(
    `${/[≤≥]/.test(lowSign) ? "[" : "("}${low},${high}${/[≤≥]/.test(highSign) ? "]" : ")"}`,
  );
  const formula = (item: Answer): boolean => item.kind === "quantity" && item.expression.variables.length > 0;
  if (interval.kind !== "collection" || interval.items.some(formula)) throw new Unreadable();
  return { ...interval, name };
}

function readBracketed(text: string, read: Read): Shape | null {
  const pieces = splitOutsideBrackets(text, /\\cup/y);
  if (pieces.length > 1) return { kind: "collection", brackets: "union", items: pieces.map(read) };
  const body = MATRIX.exec(text)?.[2];
  if (body !== undefined) {
    const rows = body.split("\\\\").filter((row) => row.trim());
    const items = rows.map((row) => read(row.includes("&") ? `(${row.replaceAll("&", ", ")})` : row));
    return { kind: "collection", brackets: "matrix", items };
  }
  const [, open, inner = "", close] = /^([([]|\\\{|\\langle)(.*?)([)\]]|\\\}|\\rangle)$/.exec(text) ?? [];
  const parts = open ? splitItems(inner) : [];
  if (open === "\\{")
    return { kind: "collection", brackets: "set", items: parts.flatMap(expandSigns).map(read) };
  if (parts.length < 2) return null;
  return {
    kind: "collection",
    brackets: open === "\\langle" ? "()" : `${open}${close}`,
    items: parts.map(read),
  };
}

function readQuantity(text: string): Shape {
  const { amount, unit } = splitUnit(text);
  return { kind: "quantity", expression: readExpression(amount), unit };
}
