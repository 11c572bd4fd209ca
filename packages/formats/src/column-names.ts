import type { JsonObject } from "@stepmark/core";

/** So that "Final Answer", "finalAnswer" and `final_answer` compare equal. */
export function squash(key: string): string {
  return key.toLowerCase().replace(/[\s_\-\uFEFF]/g, "");
}

/** Gives columns the spelling that a reader knows. Null where none needs it, as in most files. */
export function respeller(
  columns: string[],
  known: readonly string[],
): ((record: JsonObject) => JsonObject) | null {
  const renames = new Map<string, string>();
  for (const key of known) {
    const column = columns.includes(key) ? undefined : columns.find((name) => squash(name) === squash(key));
    if (column !== undefined) renames.set(column, key);
  }
  if (renames.size === 0) return null;
  return (record) =>
    Object.fromEntries(Object.entries(record).map(([key, value]) => [renames.get(key) ?? key, value]));
}
