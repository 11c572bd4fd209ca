import type {
  LabelReading,
  MappedField,
  Outcome,
  Protocol,
  Rating,
  ScoreRecord,
  SolutionRecord,
  SplitMode,
} from "@stepmark/core";

/** A file to read. Parquet and xlsx keep their index at the end, hence the random access. */
export interface Source {
  size: number;
  /** Resolves to fewer bytes only at the end of the file. */
  read(position: number, length: number): Promise<Uint8Array>;
}

/** One of several files that are imported together. */
export interface InputFile {
  /** Its path from the top of the import, with forward slashes. */
  name: string;
  size: number;
  open(): Source;
}

/** A line that holds only the id of a sample and its scores. */
export interface ScoresAlone {
  sampleId: string;
  score: ScoreRecord;
  /** Set where the lists came keyed by the steps' indexes, so that they end at the last step scored. */
  byIndex?: true;
}

/** A line that holds only the id of a sample and someone's ratings, from its first step. */
export interface LabelsAlone {
  sampleId: string;
  ratings: (Rating | null)[];
  outcome?: Outcome;
  labeler: string;
  kind: "work" | "model";
}

export type ForStoredSample = ScoresAlone | LabelsAlone;

/** One record of a file: read, or refused with the field and the cause. */
export type ReadItem = {
  /** Counts items from 0. With the file's hash it identifies a sample that has no id. */
  position: number;
  /** For people: "line 12", "row 7", "line 40 (record 3)". */
  place: string;
  /** Set where the import has several files. */
  file?: InputFile;
} & ({ record: SolutionRecord } | ForStoredSample | { invalid: { field: string | null; cause: string } });

export interface OpenedFile {
  format: string;
  /** Set where several files differ in format. `format` is then the first one's. */
  hasSeveralFormats?: boolean;
  /** For people: "JSON Lines, gzipped", "CSV, semicolons, Windows-1252". */
  container: string;
  /** The records' keys or headers. */
  columns: string[];
  /** The nested values that can be mapped, as keys joined by dots. */
  listPaths(): string[];
  /** The column that each field is read from. Null where the format fixes them all. */
  fields: Partial<Record<MappedField, string>> | null;
  /** Whether the problem, the solution and the sample's fields can be mapped. Context and labels always can. */
  isTable: boolean;
  labelReading: LabelReading;
  /** A column that was read as the first error, but is only ever 0 or 1, and so may be an outcome. */
  outcomeLike: string | null;
  /** How one text is cut into steps. Null where the file gives the steps. */
  split: SplitMode | null;
  /** Whether the steps are a trace's messages, which stay whole unless a `split` is given. */
  hasMessages: boolean;
  /** Where no `split` was given: a mode that suits the records read so far better than the default. */
  suggestedSplit(): SplitMode | null;
  /** Whether the records have score fields. */
  hasScores: boolean;
  /** The protocol that suits the file, for a project that the import creates. */
  protocol: Protocol;
  /** What the reader had to assume. It may grow while reading. */
  notes: string[];
  /** The keys that look like labels and were not read as labels, in the records read so far. */
  unusedLabels(): string[];
  /** What is worth telling of the records read so far, those keys included. */
  warnings(): string[];
  /** The share of the file read so far, from 0 to 1. */
  progress(): number;
  /** Throws a `UserError` where the file cannot be read any further. */
  items: AsyncIterable<ReadItem>;
}

export interface WriteOptions {
  /** Gives a CSV file the columns for links, step tags and bulk ratings, which other projects' files do without. */
  reasoningColumns?: boolean;
  /** TRL: whether a neutral step is labelled true. */
  neutral: "positive" | "negative";
  /** TRL: add a row for each rated alternative and written step. */
  alternatives: boolean;
}

/** The text of a file is `head`, then `write` of each record, then `tail`. */
export interface FileWriter {
  head: string;
  /** Returns "" for a record that this format cannot hold, such as a give-up in ProcessBench. */
  write(record: SolutionRecord): string;
  tail(): string;
}

/** Gathers records, and gives their file a piece at a time. */
export interface RecordWriter {
  /** Returns about how many characters an import would read at once, or 0 if the format cannot hold the record. */
  add(record: SolutionRecord): number;
  isFull(): boolean;
  /** The piece that has gathered. The last one ends the file. */
  take(isLast: boolean): string | Uint8Array;
}

/** What a format may leave out: an annotation's kind (work, gold, screening), remarks such as comments, or the marks on a step beside its rating and comment. */
export type Omission = "kinds" | "remarks" | "marks";

export interface WrittenFormat {
  extension: string;
  mediaType: string;
  /** A writer by `annotation` is given records that hold exactly one. */
  unit: "annotation" | "solution";
  omits: readonly Omission[];
  /** Its writer is given each picture as a data URL. */
  keepsImages?: true;
  createWriter(options: WriteOptions): FileWriter;
}
