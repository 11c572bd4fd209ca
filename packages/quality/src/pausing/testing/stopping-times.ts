/** The share of simulated people who were stopped at or before `time`. */
export function shareBy(times: readonly number[], time: number): number {
  return times.filter((stopped) => stopped <= time).length / times.length;
}

/** The time by which `share` of them were stopped. */
export function timeBy(times: readonly number[], share: number): number {
  return times.toSorted((a, b) => a - b)[Math.ceil(share * times.length) - 1] ?? Number.NaN;
}
