import type { JsonObject } from "@stepmark/core";
import type { Batches } from "./containers/container.ts";
import { type Spelling, spellingsOf } from "./labels/spellings.ts";
import { valueAt } from "./nested-paths.ts";

const MAX_COLUMNS = 1000;
const MAX_LATE_EXAMPLES = 50;

/** What is learnt of a file before it is read, so that a column or a label counts wherever it first appears. */
export class Survey {
  /** The first records, and then each that was the first to fill some column. */
  readonly examples: JsonObject[];
  /** For each watched column or path that has a value somewhere, the kinds of label in it. */
  readonly spellings = new Map<string, Set<Spelling>>();
  /** Whether each column has had a value yet. */
  private readonly filled = new Map<string, boolean>();
  private readonly watched: readonly string[];

  constructor(firstRecords: JsonObject[], watched: readonly string[]) {
    this.examples = [...firstRecords];
    this.watched = watched;
    for (const record of firstRecords) this.add(record);
  }

  get columns(): string[] {
    return [...this.filled.keys()];
  }

  async readAll(batches: Batches, onBatch?: () => void): Promise<void> {
    const most = this.examples.length + MAX_LATE_EXAMPLES;
    for await (const batch of batches) {
      for (const row of batch)
        if ("value" in row && this.add(row.value) && this.examples.length < most)
          this.examples.push(row.value);
      onBatch?.();
    }
  }

  /** Returns whether the record is the first to fill a column or a watched path. */
  private add(record: JsonObject): boolean {
    let isFirst = false;
    for (const key in record) {
      if (this.filled.get(key) ?? this.filled.size >= MAX_COLUMNS) continue;
      this.filled.set(key, record[key] !== null);
      isFirst ||= record[key] !== null;
    }
    for (const path of this.watched) {
      const value = valueAt(record, path);
      if (value === undefined) continue;
      isFirst ||= !this.spellings.has(path);
      const seen = this.spellings.get(path) ?? new Set();
      for (const spelling of spellingsOf(value)) seen.add(spelling);
      this.spellings.set(path, seen);
    }
    return isFirst;
  }
}
