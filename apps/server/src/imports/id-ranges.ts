/** A set of ids as runs from first to last. A file's rows are stored together, so there are few. */
export type IdRanges = [first: number, last: number][];

export function toRanges(ids: Iterable<number>): IdRanges {
  const ranges: IdRanges = [];
  for (const id of [...ids].sort((a, b) => a - b)) {
    const open = ranges.at(-1);
    if (open && open[1] === id - 1) open[1] = id;
    else ranges.push([id, id]);
  }
  return ranges;
}

export function* idsOf(ranges: IdRanges): Generator<number> {
  for (const [first, last] of ranges) for (let id = first; id <= last; id++) yield id;
}
