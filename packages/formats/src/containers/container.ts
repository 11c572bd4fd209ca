import type { JsonObject } from "@stepmark/core";

export interface Row {
  place: string;
  value: JsonObject;
  /** The JSON that `value` was parsed from, where there is any. */
  text?: string;
}

export interface BadRow {
  place: string;
  cause: string;
  /** The error code to report if the file has no readable record at all. */
  code?: "cut-off" | "record-too-large";
}

/** Rows come in batches, which may be empty, because an `await` for each row at each layer is slow. */
export type Batches = AsyncGenerator<(Row | BadRow)[], void>;

/** A file's rows, read from JSON Lines, CSV, xlsx or the like, before any format interprets them. */
export interface Container {
  name: string;
  progress(): number;
  batches: Batches;
}

/** Tells the user what had to be assumed. Only the first note on a topic is kept. */
export type Note = (topic: string, text: string) => void;

export interface ContainerContext {
  note: Note;
  /** The text's encoding, where the user names it. */
  encoding?: string;
  /** Whether some reader knows this column, which tells a table's header from a title above it. */
  isKnownColumn(name: string): boolean;
}
