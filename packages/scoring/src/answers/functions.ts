import type Complex from "complex.js";
import Fraction from "fraction.js";
import { apply, constant, type Numeric, power } from "./numeric.ts";

function floating(f: (z: Complex) => Complex): (value: Numeric) => Numeric {
  return (value) => apply(f, value);
}

export const ln = floating((z) => z.log());

export function abs(value: Numeric): Numeric {
  return value instanceof Fraction ? value.abs() : apply((z) => z.mul(0).add(z.abs()), value);
}

export const FUNCTIONS = new Map<string, (value: Numeric) => Numeric>([
  ["sqrt", (value) => power(value, new Fraction(1, 2))],
  ["sin", floating((z) => z.sin())],
  ["cos", floating((z) => z.cos())],
  ["tan", floating((z) => z.tan())],
  ["cot", floating((z) => z.cot())],
  ["sec", floating((z) => z.sec())],
  ["csc", floating((z) => z.csc())],
  ["arcsin", floating((z) => z.asin())],
  ["arccos", floating((z) => z.acos())],
  ["arctan", floating((z) => z.atan())],
  ["exp", floating((z) => z.exp())],
  ["ln", ln],
  ["log", ln],
  ["abs", abs],
]);

export const CONSTANTS = new Map<string, Numeric>([
  ["pi", constant(Math.PI)],
  ["e", constant(Math.E)],
  ["i", constant(0, 1)],
]);
