/** The statistics straight from their definitions, pair by pair, with no tables. A unit lists its values. */

export const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;
export const orderedPairs = (values) =>
  values.flatMap((a, i) => values.filter((_, j) => i !== j).map((b) => [a, b]));
export const agreeingShare = (values) => mean(orderedPairs(values).map(([a, b]) => Number(a === b)));

export function alphaByDefinition(units, distance = (a, b) => Number(a !== b)) {
  const meanDistance = (values) => mean(orderedPairs(values).map(([a, b]) => distance(a, b)));
  return 1 - mean(units.flatMap((unit) => unit.map(() => meanDistance(unit)))) / meanDistance(units.flat());
}

/** Ordinal alpha is interval alpha on mid-ranks. */
export function ordinalAlphaByDefinition(units) {
  const sorted = units.flat().sort((a, b) => a - b);
  const rank = (value) => (sorted.indexOf(value) + sorted.lastIndexOf(value)) / 2;
  return alphaByDefinition(
    units.map((unit) => unit.map(rank)),
    (a, b) => (a - b) ** 2,
  );
}

export function ac1ByDefinition(units) {
  const shares = [1, 0, -1].map((rating) =>
    mean(units.map((unit) => mean(unit.map((v) => Number(v === rating))))),
  );
  const chance = shares.reduce((total, share) => total + share * (1 - share), 0) / 2;
  return (mean(units.map(agreeingShare)) - chance) / (1 - chance);
}

export function kappaByDefinition(pairs) {
  const chance = mean(pairs.flatMap(([a]) => pairs.map(([, b]) => Number(a === b))));
  return (mean(pairs.map(agreeingShare)) - chance) / (1 - chance);
}
