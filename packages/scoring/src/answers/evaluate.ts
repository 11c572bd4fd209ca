/**
 * Evaluates an answer's tokens. The arithmetic is fraction.js's and complex.js's; the grammar is here
 * because Compute Engine, which parses LaTeX, needs Node 22, and mathjs reads no LaTeX.
 */
import Fraction from "fraction.js";
import { abs, CONSTANTS, FUNCTIONS, ln } from "./functions.ts";
import {
  add,
  bits,
  constant,
  divide,
  factorial,
  multiply,
  type Numeric,
  negate,
  power,
  Unreadable,
} from "./numeric.ts";

/** The bits of exact results that one evaluation may produce. This is what bounds its time. */
const MAX_TOTAL_BITS = 30_000;
const CLOSERS = new Map([
  ["(", ")"],
  ["{", "}"],
  ["[", "]"],
]);

export function evaluate(tokens: string[], variable: (name: string) => Numeric): Numeric {
  let at = 0;
  let totalBits = 0;
  let insideBars = false;
  let insideFunction = 0;

  const peek = (): string => tokens[at] ?? "";
  const startsFactor = (): boolean => /^[\\a-zA-Z({[]/.test(peek()) || (peek() === "|" && !insideBars);

  function take(token: string): boolean {
    if (peek() !== token) return false;
    at++;
    return true;
  }

  function countBits(value: Numeric): Numeric {
    totalBits += bits(value);
    if (totalBits > MAX_TOTAL_BITS) throw new Unreadable();
    return value;
  }

  function sum(closer: string): Numeric {
    let value = product();
    while (peek() === "+" || peek() === "-") value = countBits(add(value, product()));
    if (!take(closer)) throw new Unreadable();
    return value;
  }

  function product(): Numeric {
    let value = factor();
    for (;;) {
      if (take("/")) {
        value = countBits(divide(value, factor()));
        // `1/2x` has two readings.
        if (startsFactor()) throw new Unreadable();
      } else if (take("*") || startsFactor()) value = countBits(multiply(value, factor()));
      else return value;
    }
  }

  function factor(): Numeric {
    if (take("-")) return negate(factor());
    if (take("+")) return factor();
    let value = atom();
    if (take("!")) value = countBits(factorial(value));
    if (insideFunction > 0 && take("°")) return multiply(value, constant(Math.PI / 180));
    return take("^") ? countBits(power(value, factor())) : value;
  }

  function atom(): Numeric {
    const token = tokens[at++] ?? "";
    const closer = CLOSERS.get(token);
    if (closer) return sum(closer);
    if (/^[\d.]/.test(token)) return countBits(literal(token));
    if (token === "frac") return countBits(divide(atom(), atom()));
    if (token === "binom") {
      const [n, k] = [atom(), atom()];
      return divide(countBits(factorial(n)), countBits(multiply(factorial(k), factorial(add(n, negate(k))))));
    }
    if (token === "sqrt") {
      const degree = take("[") ? sum("]") : new Fraction(2);
      return countBits(power(atom(), divide(new Fraction(1), degree)));
    }
    if (token === "|" && !insideBars) {
      insideBars = true;
      const value = sum("|");
      insideBars = false;
      return abs(value);
    }
    const f = FUNCTIONS.get(token);
    if (f) return call(token, f);
    // `f(2)` is a function's value, not a product.
    if (!/^[\\a-zA-Z]/.test(token) || (/^[fgPCO]$/.test(token) && peek() === "(")) throw new Unreadable();
    return CONSTANTS.get(token) ?? variable(token);
  }

  function call(name: string, f: (value: Numeric) => Numeric): Numeric {
    // A bare `log` may have any of three bases, so its base is one more unknown.
    const base = name !== "log" ? null : take("_") ? atom() : abs(variable("log"));
    // `\sin^{-1}` is an inverse, not a power.
    const exponent = take("^") ? atom() : null;
    if (exponent && !(exponent instanceof Fraction && exponent.s > 0n)) throw new Unreadable();
    insideFunction++;
    const bracketed = CLOSERS.has(peek());
    let argument = bracketed ? atom() : factor();
    while (!bracketed && startsFactor() && !FUNCTIONS.has(peek()))
      argument = countBits(multiply(argument, factor()));
    insideFunction--;
    // `\sin \pi/2` has two readings.
    if (!bracketed && peek() === "/") throw new Unreadable();
    const value = base ? divide(f(argument), ln(base)) : f(argument);
    return exponent ? countBits(power(value, exponent)) : value;
  }

  return sum("");
}

function literal(token: string): Numeric {
  const [digits = "", exponent] = token.split(/e/i);
  const value = new Fraction(digits.startsWith(".") ? `0${digits}` : digits);
  return exponent ? multiply(value, power(new Fraction(10), new Fraction(BigInt(exponent)))) : value;
}
