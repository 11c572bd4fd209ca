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
    if (side && sideOf(selected.problem, options) !== side) {
      if (!split) passedOver.otherSide++;
      return;
    }
    if (options.counted) countUncounted(selected, summary.uncounted.leftOut);
    const record = options.counted ? withoutUncounted(selected) : selected;
    if (!bySolution && record.annotations.length === 0) return;
    if (!images.add(writer, record)) {
      passedOver.unwritable++;
      return;
    }
    summary.records++;
    countUncounted(record, summary.uncounted.included);
    omitted.add(record);
    tally?.add(record, training);
  }

  let seen = 0;
  return {
    summary,
    tally,
    *chunks(side) {
      const { total, records } = training
        ? fitToTrain(snapshot, project, filter, bySolution, options.minConfidence)
        : (bySolution ? everySolution : everyAnnotation)(snapshot, project, filter, options);
      const writer = (options.parquet || options.dataset ? createParquetWriter : createTextWriter)(format, {
        ...options,
        reasoningColumns: format === "csv" && hasReasoningLabels(snapshot, project),
      });
      for (const record of records) {
        add(writer, record, side);
        job.report(
          Math.min(1, ++seen / total / (split ? 2 : 1)),
          () => `Wrote ${plural(summary.records, "record")}`,
        );
        if (writer.isFull()) yield writer.take(false);
      }
      yield writer.take(true);
    },
    warnings: () => [...warnOfContents(summary), ...omitted.warnings(), ...images.warnings()],
  };
}
