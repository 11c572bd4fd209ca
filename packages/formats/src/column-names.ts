import type { JsonObject } from "@stepmark/core";

const normalised = new Map<string, string>();
const MAX_REMEMBERED = 5000;

/** So that "Final Answer", "finalAnswer" and `final_answer` compare equal. */
export function normaliseName(key: string): string {
  let name = normalised.get(key);
  if (name === undefined) {
    // Every record has much the same keys, so each is worked out once.
    if (normalised.size >= MAX_REMEMBERED) normalised.clear();
    name = key.toLowerCase().replace(/[\s_\-\uFEFF]/g, "");
    normalised.set(key, name);
  }
  return name;
}

export function findColumn(columns: string[], names: readonly string[]): string | undefined {
  const plain = columns.map(normaliseName);
  for (const name of names) {
    const column = columns.includes(name) ? name : columns[plain.indexOf(normaliseName(name))];
    if (column !== undefined) return column;
  }
  return undefined;
}

/** A function that renames a record's columns to the reader's keys. Null where none needs renaming. */
export function columnRenamer(
  columns: string[],
  known: readonly string[],
): ((record: JsonObject) => JsonObject) | null {
  const renames = new Map<string, string>();
  for (const key of known) {
    const column = columns.includes(key)
      ? undefined
      : columns.find((name) => normaliseName(name) === normaliseName(key));
    if (column !== undefined) renames.set(column, key);
  }
  if (renames.size === 0) return null;
  return (record) =>
    Object.fromEntries(Object.entries(record).map(([key, value]) => [renames.get(key) ?? key, value]));
}
