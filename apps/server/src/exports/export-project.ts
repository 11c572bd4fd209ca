import {
  describeExport,
  type ExportOptions,
  type ExportSummary,
  LEFT_OUT,
  type LeftOut,
  type PassedOver,
  plural,
  UserError,
  warnOfContents,
} from "@stepmark/core";
import { type Db, withSnapshot } from "@stepmark/db";
import { WRITERS } from "@stepmark/formats";
import { measureAgreement } from "../quality/quality-statistics.ts";
import { measureExportErrorRate } from "../quality/review/export-error-rate.ts";
import { refitWeights } from "../quality/weights/refit-weights.ts";
import { applyAllChanges } from "../queue/apply-changes.ts";
import { isWeighted } from "../queue/stored-weights.ts";
import { logChange } from "../store/audit-log.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import { getProjectById, type Project } from "../store/projects.ts";
import { checkAgreement } from "./check-agreement.ts";
import { datasetCard } from "./dataset-card.ts";
import { exportImages } from "./export-images.ts";
import { createFilter, sideOf } from "./filter-records.ts";
import { trackOmissions } from "./omission-warnings.ts";
import { everyAnnotation, everySolution, fitToTrain, type RecordOrReason } from "./select-records.ts";
import { storeExportFile } from "./store-export-file.ts";
import { ExportTally } from "./tally-export.ts";
import { countUncounted, noUncounted, withoutUncounted } from "./uncounted-annotations.ts";

/** Takes an export's text. It is not called if the export is refused. */
type Sink = (chunks: Iterable<string>) => Promise<void>;

const CHUNK_CHARACTERS = 256 * 1024;

/** Streams an export of the project as it stood at one moment, however long that takes. */
export async function exportProject(
  db: Db,
  { id }: Project,
  options: ExportOptions,
  sink: Sink,
  job: JobContext,
): Promise<ExportSummary> {
  const current = getProjectById(db, id);
  if (options.minConfidence !== undefined && !(options.training && isWeighted(current)))
    throw new UserError(
      "invalid",
      "A least confidence applies only to a training export, of a project whose consensus is weighted.",
    );
  await applyAllChanges(db, job);
  if (options.training) await refitWeights(db, current, job);
  const { format, training } = options;
  const leftOut = Object.fromEntries(LEFT_OUT.map((reason) => [reason, 0])) as Record<LeftOut, number>;
  const passedOver = { filtered: 0, otherSide: 0, modelLabels: 0, unwritable: 0 };
  const pass = (reason: LeftOut | PassedOver): "" => {
    if (reason in passedOver) passedOver[reason as PassedOver]++;
    else leftOut[reason as LeftOut]++;
    return "";
  };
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

  await withSnapshot(db, async (snapshot) => {
    const project = getProjectById(snapshot, id);
    const filter = createFilter(snapshot, project, options);
    const agreement =
      (training || options.card) &&
      measureAgreement(snapshot, project, { report: (_, activity) => job.report(0, activity) });
    if (training && agreement) summary.warnings.push(...checkAgreement(project, agreement, options.force));
    const bySolution = WRITERS[format].unit === "solution";
    const { total, records } = training
      ? fitToTrain(snapshot, project, filter, bySolution, options.minConfidence)
      : (bySolution ? everySolution : everyAnnotation)(snapshot, project, filter, options);

    const writer = WRITERS[format].createWriter(options);
    const images = exportImages(snapshot, writer, WRITERS[format].keepsImages);
    const tally = options.card ? new ExportTally() : null;
    const omitted = trackOmissions(training ? [] : WRITERS[format].omits);
    function serialise(selected: RecordOrReason): string {
      if (typeof selected === "string") return pass(selected);
      if (options.side && sideOf(selected.problem, options) !== options.side) return pass("otherSide");
      if (options.counted) countUncounted(selected, summary.uncounted.leftOut);
      const record = options.counted ? withoutUncounted(selected) : selected;
      if (!bySolution && record.annotations.length === 0) return "";
      const text = images.write(record);
      if (!text) return pass("unwritable");
      summary.records++;
      countUncounted(record, summary.uncounted.included);
      omitted.add(record);
      tally?.add(record, training);
      return text;
    }
    function* chunks(): Generator<string> {
      let [chunk, seen] = [writer.head, 0];
      for (const record of records) {
        chunk += serialise(record);
        job.report(Math.min(1, ++seen / total), () => `Wrote ${plural(summary.records, "record")}`);
        if (chunk.length < CHUNK_CHARACTERS) continue;
        yield chunk;
        chunk = "";
      }
      yield chunk + writer.tail();
    }
    await sink(chunks());
    summary.warnings.push(...warnOfContents(summary), ...omitted.warnings(), ...images.warnings());
    if (tally && agreement) {
      const errors = training ? measureExportErrorRate(snapshot, project) : null;
      summary.card = datasetCard({ project, options, summary, tally, agreement, errors });
    }
  });

  const { headline, leftOut: rest } = describeExport(summary);
  logChange(db, id, job.actor, "data", [headline, rest, ...summary.warnings].filter(Boolean).join(" "), {
    options,
  });
  return summary;
}

/** Exports to a file in the data folder, to be downloaded. */
export async function exportToFile(
  db: Db,
  project: Project,
  options: ExportOptions,
  job: JobContext,
): Promise<ExportSummary> {
  return storeExportFile(db, project, options, (sink) => exportProject(db, project, options, sink, job));
}
