import type { JsonObject } from "@stepmark/core";

/** So that "Final Answer", "finalAnswer" and `final_answer` compare equal. */
export function normaliseName(key: string): string {
  return key.toLowerCase().replace(/[\s_\-\uFEFF]/g, "");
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
