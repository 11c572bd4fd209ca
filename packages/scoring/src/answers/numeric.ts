import Complex from "complex.js";
import Fraction from "fraction.js";

/** A floating-point value with a bound on its rounding error. */
interface Approximate {
  z: Complex;
  error: number;
  /** Part of the value was lost in rounding, so agreement proves nothing. */
  lossy: boolean;
}
/** Arithmetic stays exact for as long as it is rational. */
export type Numeric = Fraction | Approximate;
export type Comparison = "same" | "different" | "unknown";

/** Thrown for notation that is not understood, and for values that are undefined or too large. */
export class Unreadable extends Error {}

const ROUNDING = 1e-14;
/** A gap must be this many times the rounding error to count as a difference. */
const MARGIN = 1000;
const MAX_BITS = 8192;

export function constant(re: number, im = 0): Numeric {
  return { z: new Complex(re, im), error: ROUNDING * Math.hypot(re, im), lossy: false };
}

export function bits(value: Numeric): number {
  return value instanceof Fraction ? 4 * (value.n.toString(16).length + value.d.toString(16).length) : 0;
}

function approximate(value: Numeric): Approximate {
  if (!(value instanceof Fraction)) return value;
  const re = value.valueOf();
  const lossy = value.n > 1e12 || value.d > 1e12;
  const error = value.d === 1n && !lossy ? 0 : ROUNDING * Math.abs(re);
  return { z: new Complex(re, 0), error, lossy };
}

/** Applies `f`, and propagates the error bounds by perturbing each argument in turn. */
export function apply(f: (a: Complex, b: Complex) => Complex, left: Numeric, right = left): Approximate {
  const [a, b] = [approximate(left), approximate(right)];
  const z = f(a.z, b.z);
  const propagated = f(a.z.add(a.error), b.z).sub(z).abs() + f(a.z, b.z.add(b.error)).sub(z).abs();
  const error = propagated + ROUNDING * z.abs();
  if (!Number.isFinite(error)) throw new Unreadable();
  const underflow = z.abs() < 1e-300 && !a.z.isZero() && !b.z.isZero() && error === 0;
  return { z, error, lossy: a.lossy || b.lossy || underflow };
}

export function add(a: Numeric, b: Numeric): Numeric {
  if (a instanceof Fraction && b instanceof Fraction) return a.add(b);
  const sum = apply((x, y) => x.add(y), a, b);
  const absorbed = [a, b]
    .map(approximate)
    .some(({ z, error }) => z.abs() > error && z.abs() < MARGIN * sum.error);
  return absorbed ? { ...sum, lossy: true } : sum;
}

export function negate(a: Numeric): Numeric {
  // Subtracting keeps a zero imaginary part positive, and so on the principal side of a branch cut.
  return a instanceof Fraction ? a.neg() : { ...a, z: Complex.ZERO.sub(a.z) };
}

export function multiply(a: Numeric, b: Numeric): Numeric {
  return a instanceof Fraction && b instanceof Fraction ? a.mul(b) : apply((x, y) => x.mul(y), a, b);
}

export function divide(a: Numeric, b: Numeric): Numeric {
  if (isZero(b)) throw new Unreadable();
  return a instanceof Fraction && b instanceof Fraction ? a.div(b) : apply((x, y) => x.div(y), a, b);
}

export function power(base: Numeric, exponent: Numeric): Numeric {
  if (isZero(base) && approximate(exponent).z.re <= 0) throw new Unreadable();
  if (exponent instanceof Fraction) {
    if (base instanceof Fraction && exponent.d === 1n) {
      const size = Math.log2(Number(base.n * base.d) || 1) * Number(exponent.n);
      if (!(size <= MAX_BITS) || exponent.n > MAX_BITS) throw new Unreadable();
      return base.pow(exponent);
    }
    // An odd root of a negative number is meant to be the real one.
    const { z } = approximate(base);
    if (exponent.d > 1n && exponent.d % 2n === 1n && z.im === 0 && z.re < 0) {
      const root = power(negate(base), exponent);
      return exponent.n % 2n === 1n ? negate(root) : root;
    }
  }
  return apply((x, y) => x.pow(y), base, exponent);
}

export function factorial(value: Numeric): Numeric {
  if (!(value instanceof Fraction) || value.d !== 1n || value.s < 0n || value.n > 900n)
    throw new Unreadable();
  let product = 1n;
  for (let factor = 2n; factor <= value.n; factor++) product *= factor;
  return new Fraction(product);
}

export function isZero(value: Numeric): boolean {
  return value instanceof Fraction ? value.n === 0n : value.z.abs() <= value.error;
}

export function magnitude(value: Numeric): number {
  return approximate(value).z.abs();
}

export function distance(a: Numeric, b: Numeric): number {
  if (a instanceof Fraction && b instanceof Fraction) return magnitude(a.sub(b));
  return approximate(a).z.sub(approximate(b).z).abs();
}

export function compareNumerics(left: Numeric, right: Numeric): Comparison {
  if (left instanceof Fraction && right instanceof Fraction) return left.equals(right) ? "same" : "different";
  const [a, b] = [approximate(left), approximate(right)];
  const gap = distance(a, b);
  const error = a.error + b.error;
  if (gap > MARGIN * error) return "different";
  const precise = error <= 1e-11 * (isZero(a) && isZero(b) ? 1 : a.z.abs());
  return gap <= error && precise && !a.lossy && !b.lossy ? "same" : "unknown";
}
