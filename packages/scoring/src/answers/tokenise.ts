import { FUNCTIONS } from "./functions.ts";
import { Unreadable } from "./numeric.ts";

export const GREEK = "alpha|beta|gamma|delta|theta|lambda|mu|rho|sigma|tau|phi|omega";
export const VARIABLE = `(?:\\\\(?:${GREEK})|[a-zA-Z])(?:_(?:\\w|\\{\\w+\\}))?`;

const NAME = `\\\\?(?:${[...FUNCTIONS.keys()].join("|")}|frac|binom|pi)`;
const NUMBER = String.raw`\d*\.\d*\(\d+\)|(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?`;
const TOKEN = new RegExp(` ?(?:(${NAME})|(${NUMBER}|${VARIABLE}|[-+*/^_!|°(){}[\\]]))`, "gy");

/** Splits normalised LaTeX or plain maths into numbers, names without their backslash, and signs. */
export function tokenise(text: string): string[] {
  const source = text
    .replace(/\\(frac|binom) ?(\d)/g, "\\$1{$2}")
    .replace(/(\\(?:frac|binom) ?\{[^{}]*\}) ?(\d)/g, "$1{$2}")
    .replace(/(\.\d*)\(/g, "$1 (")
    .replace(/(\.\d*) ?\\overline ?\{(\d+)\}/g, "$1($2)")
    .replace(/(?<![\d.^_/])(\d+) ?\\frac ?\{(\d+)\} ?\{(\d+)\}/g, mixedNumber)
    .replace(/(?<![\d.^_/])(\d+) (\d+)\/(\d+)/g, mixedNumber)
    .trim();
  // `2e-1` is ambiguous: 0.2, or 2 * e - 1.
  if (/(?<![\d.])[2-9]e[-+][1-9](?!\d)/.test(source)) throw new Unreadable();
  const matches = [...source.matchAll(TOKEN)];
  if (matches.reduce((length, match) => length + match[0].length, 0) < source.length) throw new Unreadable();
  return matches.map(([, name, other = ""]) => name?.replace("\\", "") ?? other.replace(/_\{(\w+)\}/, "_$1"));
}

function mixedNumber(_: string, whole: string, numerator: string, denominator: string): string {
  if (Number(numerator) >= Number(denominator)) throw new Unreadable();
  return `(${whole}+${numerator}/${denominator})`;
}
