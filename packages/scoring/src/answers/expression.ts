import Fraction from "fraction.js";
import { evaluate } from "./evaluate.ts";
import {
  type Comparison,
  compareNumerics,
  distance,
  magnitude,
  multiply,
  type Numeric,
  Unreadable,
} from "./numeric.ts";
import { tokenise } from "./tokenise.ts";

/** A number, or a formula represented by its values at a few fixed points. */
export interface Expression {
  source: string;
  variables: string[];
  /** One value for a number, else one for each point. */
  values: Numeric[];
}

/** Each point's scale. Some are negative, so that `|x|` is not taken for `x`. */
const POINT_SCALES = [1, 7, -3, -11];

export function readExpression(source: string): Expression {
  const tokens = tokenise(source);
  // A run of letters this long is a word, not a product.
  if (/(?:^| )(?:[a-zA-Z] ){4}/.test(`${tokens.join(" ")} `)) throw new Unreadable();
  const variables = new Set<string>();
  const valueAt = (point: number): Numeric =>
    evaluate(tokens, (name) => {
      variables.add(name);
      return variableValue(name, point);
    });
  const values = [valueAt(0)];
  for (let point = 1; variables.size > 0 && point < POINT_SCALES.length; point++) values.push(valueAt(point));
  return { source, variables: [...variables].sort(), values };
}

function variableValue(name: string, point: number): Fraction {
  let hash = 7919 * (point + 1);
  for (const letter of name) hash = (hash + letter.charCodeAt(0)) ** 2 % 999_983;
  hash = hash ** 2 % 9973;
  // The last point mixes signs, which tells `|xy|` from `xy`.
  const sign = point === POINT_SCALES.length - 1 && name.charCodeAt(0) % 2 === 1 ? -1 : 1;
  return new Fraction(sign * (POINT_SCALES[point] ?? 1) * (hash + 1000), 11_003);
}

export function scale(expression: Expression, factor: Numeric): Expression {
  return {
    ...expression,
    source: `(${expression.source})`,
    values: expression.values.map((value) => multiply(value, factor)),
  };
}

export function compareExpressions(a: Expression, b: Expression): Comparison {
  const results = (a.values.length > 1 ? a : b).values.map((_, point) => {
    const [x, y] = [a.values[point] ?? a.values[0], b.values[point] ?? b.values[0]];
    if (!x || !y) return "unknown";
    const result = compareNumerics(x, y);
    return result === "different" && (mayBeRounded(a, x, y) || mayBeRounded(b, y, x)) ? "unknown" : result;
  });
  if (results.every((result) => result === "same")) return "same";
  // Formulas that agree in places may be equal on the problem's domain.
  if (results.includes("same") || results.includes("unknown")) return "unknown";
  return mayBeRenamed(a, b) || mayBeRenamed(b, a) ? "unknown" : "different";
}

/** Whether `value`, written with decimals, may be `other` rounded or truncated. */
function mayBeRounded({ source }: Expression, value: Numeric, other: Numeric): boolean {
  if (!source.includes(".")) return false;
  const gap = distance(value, other);
  const plain = /^-?(\d*)\.(\d+)$/.exec(source);
  if (!plain) return gap < 0.005 * magnitude(other);
  const [, whole = "", places = ""] = plain;
  // The last digits of a printed float are noise.
  if (places.length > 8 && gap < 1e-9 * magnitude(other)) return true;
  const unit = 10 ** -places.length;
  const truncated = magnitude(value) < magnitude(other);
  return Number(whole + places) >= 10 && gap < (truncated ? 0.999_999 : 0.500_001) * unit;
}

/** Whether the letters that only `a` has may be other names for `b`'s, a unit, a constant or words. */
function mayBeRenamed(a: Expression, b: Expression): boolean {
  const own = a.variables.filter((name) => !b.variables.includes(name));
  if (own.length === 0) return false;
  return (
    b.variables.length > 0 ||
    own.includes("log") ||
    /(?<![\\a-z])[a-z]{2}|^[a-z]$|[\d}] [a-z](?: ?\^ ?\d)?$|\d[mgshlkcf](?:\^\d)?$/i.test(a.source)
  );
}
