/** How often each value occurs, most often first. */
export function tally<T>(values: readonly T[]): { value: T; count: number }[] {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].map(([value, count]) => ({ value, count })).sort((a, b) => b.count - a.count);
}

/** The value named most often, if at least `share` name it. A tie has no winner. */
export function winner<T>(values: readonly T[], share = 0): T | undefined {
  const [first, second] = tally(values);
  if (!first || first.count === second?.count) return undefined;
  return first.count / values.length >= share - 1e-9 ? first.value : undefined;
}
