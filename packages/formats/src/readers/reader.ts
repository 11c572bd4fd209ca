import type { JsonObject, MappedField, Protocol, ReadOptions, SolutionRecord } from "@stepmark/core";
import type { Note, Row } from "../containers/container.ts";
import type { FieldError } from "./fields.ts";

export interface ReaderContext {
  options: ReadOptions;
  /** The file's first records, and their keys. */
  firstRows: JsonObject[];
  columns: string[];
  note: Note;
}

export interface RowReader {
  /** Throws a `FieldError` for a bad record. A row of several samples gives an outcome for each. */
  read(row: Row): SolutionRecord | (SolutionRecord | FieldError)[];
  /** Default: `first-error`. */
  protocol?: Protocol;
  fields?: Partial<Record<MappedField, string>>;
  /** Whether solutions come as one text, to be cut into steps. */
  splits?: boolean;
}

export interface Reader {
  name: string;
  title: string;
  /** The keys that it reads. A file's "Final Answer" or "finalAnswer" reaches it as `final_answer`. */
  keys: readonly string[];
  /** The usual column names, for a format whose mapping the user can change. */
  columns?: readonly string[];
  /** Whether a record looks like this format. It need not be valid. */
  matches(record: JsonObject): boolean;
  open(context: ReaderContext): RowReader;
}
