/** A source of numbers spread evenly over [0, 1). */
export type Random = () => number;

/**
 * A repeatable generator: Chris Doty-Humphrey's Small Fast Counting generator (sfc32, from PractRand).
 * It is not for secrets.
 */
export function seededRandom(seed: number | string): Random {
  let [a, b, c, counter] = [0, 0, 0, 1];
  const next = (): number => {
    const output = (a + b + counter++) | 0;
    a = b ^ (b >>> 9);
    b = (c + (c << 3)) | 0;
    c = (((c << 21) | (c >>> 11)) + output) | 0;
    return (output >>> 0) / 2 ** 32;
  };
  // Stirring after each character, and again at the end, keeps similar seeds from giving similar streams.
  for (const character of String(seed)) {
    c ^= character.codePointAt(0) ?? 0;
    for (let round = 0; round < 4; round++) next();
  }
  for (let round = 0; round < 15; round++) next();
  return next;
}

/** A copy in random order, each order being equally likely (Fisher and Yates). */
export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const result = [...items];
  for (let last = result.length - 1; last > 0; last--) {
    const chosen = Math.floor(random() * (last + 1));
    [result[last], result[chosen]] = [result[chosen] as T, result[last] as T];
  }
  return result;
}
