import { compareExpressions, type Expression, scale } from "./expression.ts";
import { type Comparison, isZero, Unreadable } from "./numeric.ts";
import type { Answer } from "./read-answer.ts";
import { compareQuantities } from "./units.ts";

type Collection = Extract<Answer, { kind: "collection" }>;

/** Groups of words that may mean the same. */
const SYNONYMS = [
  /^(?:yes|true|correct|possible)$/,
  /^(?:no|false|incorrect|impossible|none|never|neither|nothing|undefined|dne|empty|zero)$/,
];

export function compareStructures(a: Answer, b: Answer): Comparison {
  if (a.text === b.text) return a.text === "" ? "unknown" : "same";
  try {
    if (a.name === undefined || b.name === undefined || a.name === b.name) return compareShapes(a, b);
    // `x = 2y` and `y = x/2` can agree; `x = 5` and `n = 5` may only differ in naming.
    return a.equation && b.equation && compareShapes(a.equation, b.equation) === "same" ? "same" : "unknown";
  } catch (error) {
    if (error instanceof Unreadable) return "unknown";
    throw error;
  }
}

function compareShapes(a: Answer, b: Answer): Comparison {
  if (a.kind === "quantity" && b.kind === "quantity") return compareQuantities(a, b);
  if (a.kind === "collection" && b.kind === "collection") return compareCollections(a, b);
  if (a.kind === "words" && b.kind === "words") return compareWords(a.label, b.label);
  if ("label" in a && "label" in b && a.kind === b.kind) return a.label === b.label ? "same" : "different";
  if (a.kind === "numeral" && b.kind === "numeral" && a.base === b.base) {
    return a.digits.replace(/^0+/, "") === b.digits.replace(/^0+/, "") ? "same" : "different";
  }
  if (a.kind === "equation" || b.kind === "equation") {
    const [x, y] = [a.equation ?? a, b.equation ?? b];
    return x.kind === "equation" && y.kind === "equation"
      ? compareEquations(x.difference, y.difference)
      : "unknown";
  }
  if (a.kind === "quantity") return compareWithQuantity(b, a);
  return b.kind === "quantity" ? compareWithQuantity(a, b) : "unknown";
}

function compareWithQuantity(other: Answer, quantity: Extract<Answer, { kind: "quantity" }>): Comparison {
  if (quantity.expression.variables.length > 0) return "unknown";
  if (other.kind === "infinity") return "different";
  if (other.kind !== "collection") return "unknown";
  const results = other.items.map((item) => compareStructures(item, quantity));
  if (results.every((result) => result === "same") && other.brackets === "set") return "same";
  // `2,5`, `1, 000` and `1 and 1/2` may be single numbers, and `x = 3, y = 4` may hold the answer among its workings.
  if (/^-?[\d.]+(?:,\d+|(?:,\d{2,3})+)(?![,\d])/.test(other.text) && !/^-?\d+,\d+,\d(?!\d)/.test(other.text))
    return "unknown";
  if (/^-?\d+and(?:\d+\/|\\frac)/.test(other.text)) return "unknown";
  const several =
    other.items.length > 1 &&
    other.items.every((item) => item.name === undefined || other.brackets === "set");
  return several && results.includes("different") && !results.includes("unknown") ? "different" : "unknown";
}

function compareWords(first: string, second: string): Comparison {
  const [a, b] = [first.toLowerCase(), second.toLowerCase()];
  if (a === b) return "same";
  const letters = (word: string): string => [...word].sort().join("");
  const related =
    `${a}${b}`.includes(" ") ||
    a.slice(0, 3) === b.slice(0, 3) ||
    letters(a) === letters(b) ||
    SYNONYMS.some((words) => words.test(a) && words.test(b));
  return related ? "unknown" : "different";
}

/** Equations agree when one is a multiple of the other. Only linear ones can be told apart that way. */
function compareEquations(a: Expression, b: Expression): Comparison {
  const [[firstA], [firstB]] = [a.values, b.values];
  if (!firstA || !firstB || a.variables.length === 0 || a.variables.join() !== b.variables.join())
    return "unknown";
  // Zero is a multiple of anything.
  if (isZero(firstA) || isZero(firstB)) return "unknown";
  const result = compareExpressions(scale(a, firstB), scale(b, firstA));
  if (result === "same") return result;
  const linear = /^(?:[-+\d (]|[a-zA-Z)](?! ?[a-zA-Z(]))*$/;
  return linear.test(a.source) && linear.test(b.source) ? "different" : "unknown";
}

function compareCollections(a: Collection, b: Collection): Comparison {
  const either = (brackets: string): boolean => a.brackets === brackets || b.brackets === brackets;
  const sameBrackets = a.brackets === b.brackets;
  const anyOrder = compareInAnyOrder(a.items, b.items);
  if (either("union")) return sameBrackets && a.items.length === b.items.length ? anyOrder : "unknown";
  if (either("set")) return sameBrackets || either("list") ? anyOrder : "unknown";
  if (a.items.length !== b.items.length)
    return sameBrackets && anyOrder !== "same" && !hasUnreadable(a, b) ? "different" : "unknown";

  const inOrder = all(a.items.map((item, index) => compareStructures(item, b.items[index] ?? item)));
  const named = (side: Collection): boolean => side.items.every((item) => item.name !== undefined);
  if (named(a) && named(b) && anyOrder === "same") return "same";
  // A bare pair is nearly always two roots. A longer list may also be a ranking, where the order is the answer.
  if (sameBrackets && either("list") && anyOrder === "same" && a.items.length === 2) return "same";
  if (sameBrackets && !either("list") && !named(a) && !named(b)) return inOrder;
  if (either("list") && inOrder !== "same") return anyOrder === "different" ? "different" : "unknown";
  if (sameBrackets || inOrder !== "same") return inOrder;
  if (either("()") && either("matrix")) return "same";
  const intervals = a.items.length === 2 && !either("matrix") && !either("list");
  const endDiffers = a.items.some(
    (end, side) => end.kind !== "infinity" && a.brackets[side] !== b.brackets[side],
  );
  return intervals && endDiffers ? "different" : "unknown";
}

function hasUnreadable(...collections: Collection[]): boolean {
  return collections.some(({ items }) => items.some((item) => item.kind === "unreadable"));
}

function compareInAnyOrder(a: Answer[], b: Answer[]): Comparison {
  const table = a.map((x) => b.map((y) => compareStructures(x, y)));
  const columns = b.map((_, index) => table.map((row) => row[index]));
  return all(
    [...table, ...columns].map((line) =>
      line.includes("same") ? "same" : line.includes("unknown") ? "unknown" : "different",
    ),
  );
}

function all(results: Comparison[]): Comparison {
  if (results.includes("different")) return "different";
  return results.includes("unknown") ? "unknown" : "same";
}
