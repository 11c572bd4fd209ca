import { createHash } from "node:crypto";
import {
  type ExportOptions,
  type ExportSummary,
  LEFT_OUT,
  type LeftOut,
  type PassedOver,
  plural,
  warnOfContents,
} from "@stepmark/core";
import type { Db } from "@stepmark/db";
import { createParquetWriter, createTextWriter, type RecordWriter, WRITERS } from "@stepmark/formats";
import { KNOWN_BY_HASH } from "../imports/own-exports.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import { exportImages } from "./export-images.ts";
import { createFilter, sideOf } from "./filter-records.ts";
import { hasReasoningLabels } from "./has-reasoning-labels.ts";
import { trackOmissions } from "./omission-warnings.ts";
import { everyAnnotation, everySolution, fitToTrain, type RecordOrReason } from "./select-records.ts";
import { ExportTally } from "./tally-export.ts";
import { countUncounted, noUncounted, withoutUncounted } from "./uncounted-annotations.ts";

export type Chunk = string | Uint8Array;
type Side = ExportOptions["side"];

export interface RecordWriting {
  /** Its counts grow as the chunks are taken. */
  summary: ExportSummary;
  tally: ExportTally | null;
  /** One file: of a side of the split, or of all the records. Each call walks the project once. */
  chunks(side: Side): Generator<Chunk>;
  /** The same records in files of at most so many chunks. Each must be read to its end before the next is taken. */
  files(side: Side, mostChunks: number): Generator<Generator<Chunk>>;
  /** Of the finished files, by which an import knows them. Empty for a format that needs none. */
  fileHashes: string[];
  warnings(): string[];
}

/** Turns a snapshot's records into files, and counts what goes in and what does not. */
export function writeRecords(
  snapshot: Db,
  project: Project,
  options: ExportOptions,
  job: JobContext,
): RecordWriting {
  const { format, training, split } = options;
  const leftOut = Object.fromEntries(LEFT_OUT.map((reason) => [reason, 0])) as Record<LeftOut, number>;
  const passedOver = { filtered: 0, otherSide: 0, modelLabels: 0, unwritable: 0 };
  const summary: ExportSummary = {
    format,
    training,
    records: 0,
    leftOut: training ? leftOut : null,
    passedOver,
    uncounted: noUncounted(),
    warnings: [],
    file: null,
    card: null,
    cardFile: null,
  };
  const filter = createFilter(snapshot, project, options);
  const bySolution = WRITERS[format].unit === "solution";
  const images = exportImages(snapshot, options);
  const tally = options.card || options.dataset ? new ExportTally() : null;
  const omitted = trackOmissions(training ? [] : WRITERS[format].omits);

  function add(writer: RecordWriter, selected: RecordOrReason, side: Side): void {
    if (typeof selected === "string") {
      // A split walks the project for each side, and meets the same reasons twice.
      if (split && side === "test") return;
      if (selected in passedOver) passedOver[selected as PassedOver]++;
      else leftOut[selected as LeftOut]++;
      return;
    }
    if (side && sideOf(selected.record.problem, options) !== side) {
      if (!split) passedOver.otherSide++;
      return;
    }
    if (options.counted) countUncounted(selected.record, summary.uncounted.leftOut);
    const record = options.counted ? withoutUncounted(selected.record) : selected.record;
    if (!bySolution && record.annotations.length === 0) return;
    if (!images.add(writer, record)) {
      passedOver.unwritable++;
      return;
    }
    summary.records++;
    countUncounted(record, summary.uncounted.included);
    omitted.add(record);
    tally?.add({ ...selected, record }, training);
  }

  let seen = 0;
  function* files(side: Side, mostChunks: number): Generator<Generator<Chunk>> {
    const { total, records } = training
      ? fitToTrain(snapshot, project, filter, bySolution, options.minConfidence)
      : (bySolution ? everySolution : everyAnnotation)(snapshot, project, filter, options);
    let next = records.next();
    function* file(): Generator<Chunk> {
      const writer = (options.parquet || options.dataset ? createParquetWriter : createTextWriter)(format, {
        ...options,
        reasoningColumns: format === "csv" && hasReasoningLabels(snapshot, project),
      });
      for (let chunks = 1; !next.done; ) {
        add(writer, next.value, side);
        next = records.next();
        job.report(
          Math.min(1, ++seen / total / (split ? 2 : 1)),
          () => `Wrote ${plural(summary.records, "record")}`,
        );
        if (!writer.isFull()) continue;
        if (chunks++ === mostChunks) break;
        yield writer.take(false);
      }
      yield writer.take(true);
    }
    do yield hashed(file());
    while (!next.done);
  }

  const fileHashes: string[] = [];
  function* hashed(file: Generator<Chunk>): Generator<Chunk> {
    if (!KNOWN_BY_HASH.includes(format)) return yield* file;
    const hash = createHash("sha256");
    for (const chunk of file) {
      hash.update(chunk);
      yield chunk;
    }
    fileHashes.push(hash.digest("hex"));
  }

  return {
    summary,
    tally,
    fileHashes,
    files,
    *chunks(side) {
      for (const file of files(side, Number.POSITIVE_INFINITY)) yield* file;
    },
    warnings: () => [...warnOfContents(summary), ...omitted.warnings(), ...images.warnings()],
  };
}
