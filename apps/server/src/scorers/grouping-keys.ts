import type { Json } from "@stepmark/core";

/** A metadata key with more values than this is an id, and is not offered for grouping. */
export const MAX_GROUPS = 50;
const MAX_GROUP_NAME = 60;

/** Null for a metadata value that cannot name a group. */
export function groupName(value: Json): string | null {
  const text = typeof value === "object" ? "" : String(value);
  return text === "" || text.length > MAX_GROUP_NAME ? null : text;
}

/** Finds the metadata keys that a result can be broken down by. */
export class GroupingKeys {
  private readonly seen = new Map<string, Set<string>>();

  add(metadata: ReadonlyMap<string, string | null>): void {
    for (const [key, value] of metadata) {
      const values = this.seen.get(key) ?? new Set();
      if (value !== null && values.size <= MAX_GROUPS) this.seen.set(key, values.add(value));
    }
  }

  list(): string[] {
    return [...this.seen].flatMap(([key, { size }]) => (size > 1 && size <= MAX_GROUPS ? [key] : [])).sort();
  }
}
