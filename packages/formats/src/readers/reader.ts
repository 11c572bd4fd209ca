import type { JsonObject, MappedField, Protocol, ReadOptions, SolutionRecord } from "@stepmark/core";
import type { Batches, Note, Row } from "../containers/container.ts";
import type { ForStoredSample } from "../contract.ts";
import type { TraceFile } from "../traces/find-traces.ts";
import { catchFieldError, FieldError } from "./fields.ts";

/** Counts the current record under a warning, whose text follows the count: "3 records had no label." */
export type Count = (text: string) => void;

export interface ReaderContext {
  options: ReadOptions;
  /** The file's first records, and any later one that is the first to fill a column. */
  firstRows: JsonObject[];
  /** The keys of all the file's records. */
  columns: string[];
  note: Note;
  count: Count;
}

/** A row of several samples gives a record or an error for each. */
export type RowResult = SolutionRecord | ForStoredSample | (SolutionRecord | FieldError)[];

/** Throws a `FieldError` for a bad record. */
export type ReadRow = (row: Row) => RowResult;

export interface RowReader {
  read: ReadRow;
  /** Default: `first-error`. */
  protocol?: Protocol;
  fields?: Partial<Record<MappedField, string>>;
  /** Whether solutions come as one text, to be cut into steps. */
  splits?: boolean;
  /** Whether the steps are a trace's messages, which are cut only if the user gives a mode. */
  hasMessages?: true;
  /** Whether it has scores to give a named scorer, other than in the usual score fields. */
  hasScores?: boolean;
}

export interface Reader {
  name: string;
  title: string;
  /** The keys that it reads. A file's "Final Answer" or "finalAnswer" reaches it as `final_answer`. */
  keys: readonly string[];
  /** The usual column names, for a format whose mapping the user can change. */
  columns?: readonly string[];
  /** The options that describe this format, for those that the user leaves out. Absent columns are passed over. */
  defaults?: ReadOptions;
  /** Whether a `labels` or `label` column beside the steps is read without being mapped. */
  findsLabels?: boolean;
  /** The column that explains a first error. */
  reasonColumn?: string;
  /** For a format whose rows are not its records: gives a row for each trace. `matches` sees the file's own rows. */
  findTraces?(file: TraceFile): Batches;
  /** Rewrites a record as columns that can be mapped. A list has a record for each of its solutions. */
  prepare?(record: JsonObject, count: Count): JsonObject | JsonObject[];
  /** Whether a record looks like this format. It need not be valid. `columns` are the whole file's. */
  matches(record: JsonObject, columns: string[]): boolean;
  /** Set where one matching record decides for the whole file, most of whose rows may say nothing. */
  isDecidedByOne?: true;
  open(context: ReaderContext): RowReader;
}

/** Changes each record that a row gave. `among` is set where the row has several samples. */
export function mapRecords(
  result: RowResult,
  change: (record: SolutionRecord, among?: { index: number; count: number }) => SolutionRecord,
): RowResult {
  if (!Array.isArray(result)) return "sampleId" in result ? result : change(result);
  return result.map((each, index) =>
    each instanceof FieldError ? each : catchFieldError(() => change(each, { index, count: result.length })),
  );
}
