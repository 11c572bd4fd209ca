import Fraction from "fraction.js";
import { compareExpressions, type Expression, scale } from "./expression.ts";
import { type Comparison, constant, type Numeric } from "./numeric.ts";
import { GREEK } from "./tokenise.ts";

export interface Quantity {
  expression: Expression;
  unit: string | null;
}

const UNIT_ALIASES = new Map(
  Object.entries({
    "°": "degree deg",
    "%": "percent",
    cm: "centimeter centimetre",
    mm: "millimeter millimetre",
    km: "kilometer kilometre",
    m: "meter metre",
    kg: "kilogram",
    g: "gram",
    ft: "foot feet",
    in: "inch inche",
    hr: "hour",
    min: "minute",
    sec: "second",
    lb: "pound",
    rad: "radian",
  }).flatMap(([unit, aliases]) => aliases.split(" ").map((spelling) => [spelling, unit])),
);

const SHORT = "[cmk]m|[mk]g|m[lL]|ft|in|yd|mi|lbs?|oz|hrs?|min|sec|mph|deg|rad|day|cup|men|(?<=[\\d}] )[mgL]";
const WORD = `(?:[a-zA-Z]{4,}|${SHORT})`;
const UNIT = new RegExp(
  `(?<=[\\d})]|\\\\pi) ?(?:[°%](?: ?[CF])?|(?:(?:square|cubic|sq\\.?) )?${WORD}(?: ?\\^ ?\\{?[23]\\}?)?(?:(?: per | ?/ ?)[a-z]+)?)$`,
);
/** Words after a number that change its value or its sense. */
const NOT_A_UNIT = new RegExp(
  `^(?:${GREEK}|squared|cubed|factorial|hundred|dozen|half|halve|third|quarter|.*th|.*illion|.*ish|thousand|more|less|fewer|plus|minus|negative|wrong|incorrect|false|sqrt.*|(?:sin|cos|tan|log).?)s?$`,
);
const MULTIPLES: Record<string, number> = { hundred: 1e2, thousand: 1e3, million: 1e6, billion: 1e9 };

/** What a quantity is multiplied by when it is restated in a neighbouring unit. */
const CONVERSIONS: [RegExp, Numeric[]][] = [
  [/^°$/, [constant(Math.PI / 180)]],
  [/^rad$/, [constant(180 / Math.PI)]],
  [/^(?:cent|dollar)$/, withReciprocals(100)],
  [/^(?:hr|min|sec|day)$/, withReciprocals(60, 24)],
  [/^(?:ft|in|yd|yard)$/, withReciprocals(12, 3)],
  [/^(?:[cmk]?m|[mk]?g|m?l|liter|litre)$/, withReciprocals(10, 100, 1000)],
];

function withReciprocals(...factors: number[]): Numeric[] {
  return factors.flatMap((factor) => [new Fraction(factor), new Fraction(1, factor)]);
}

/** Separates a number from the unit that follows it. */
export function splitUnit(text: string): { amount: string; unit: string | null } {
  const multiple = /^([\d.]+) (hundred|thousand|million|billion)(?: dollars)?$/.exec(text);
  if (multiple) return { amount: `${multiple[1]}*${MULTIPLES[multiple[2] ?? ""]}`, unit: "multiple" };
  const match = UNIT.exec(text);
  const word = match?.[0].trim().toLowerCase() ?? "";
  // The degrees of `\sin 30°` belong to the angle.
  if (
    !match ||
    (NOT_A_UNIT.test(word) && !word.startsWith("month")) ||
    /sin|cos|tan|cot|sec|csc/.test(text.slice(0, match.index))
  ) {
    return { amount: text, unit: null };
  }
  const unit = word
    .replace(/[a-z]+/g, (name) => {
      const singular = name.replace(/(?<=..)s$/, "");
      return UNIT_ALIASES.get(singular) ?? singular;
    })
    .replace(/^(?:square|sq\.?) (.*)/, "$1^2")
    .replace(/^cubic (.*)/, "$1^3")
    .replace(" per ", "/")
    .replace(/[ {}]/g, "");
  return { amount: text.slice(0, match.index), unit };
}

/** A unit on one side alone is taken to be the one that the problem asks for. */
export function compareQuantities(a: Quantity, b: Quantity): Comparison {
  const result = compareExpressions(a.expression, b.expression);
  if (a.unit === b.unit) return result;
  if (a.unit !== null && b.unit !== null) return "unknown";
  const [{ expression, unit }, bare] = a.unit === null ? [b, a.expression] : [a, b.expression];
  if (result === "same") return result;
  if (unit === "%") {
    const asFraction = compareExpressions(scale(expression, new Fraction(1, 100)), bare);
    return asFraction === "different" ? result : asFraction;
  }
  const factors =
    unit === "multiple"
      ? withReciprocals(...Object.values(MULTIPLES))
      : (CONVERSIONS.find(([units]) => units.test(unit ?? ""))?.[1] ?? []);
  const converts = factors.some(
    (factor) => compareExpressions(scale(expression, factor), bare) !== "different",
  );
  return converts ? "unknown" : result;
}
