import { describePlace, plural } from "@stepmark/core";

/** For each warning's text, how many records it holds for, and the place of the first. */
export type CountedWarnings = Map<string, { records: number; first: string }>;

export function countWarning(counted: CountedWarnings, text: string, place: string): void {
  const entry = counted.get(text) ?? { records: 0, first: place };
  counted.set(text, { ...entry, records: entry.records + 1 });
}

export function describeCounted(counted: CountedWarnings): string[] {
  return Array.from(counted, ([text, { records, first }]) =>
    records === 1
      ? `${describePlace(first)} ${text}`
      : `${plural(records, "record")}, the first at ${first}, ${text}`,
  );
}
