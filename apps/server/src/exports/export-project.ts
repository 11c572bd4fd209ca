import { describeExport, type ExportOptions, type ExportSummary, UserError } from "@stepmark/core";
import { type Db, withSnapshot } from "@stepmark/db";
import { ownExportDetail } from "../imports/own-exports.ts";
import { measureAgreement } from "../quality/quality-statistics.ts";
import { measureExportErrorRate } from "../quality/review/export-error-rate.ts";
import { refitWeights } from "../quality/weights/refit-weights.ts";
import { applyAllChanges } from "../queue/apply-changes.ts";
import { isWeighted } from "../queue/stored-weights.ts";
import { logChange } from "../store/audit-log.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import { getProjectById, type Project } from "../store/projects.ts";
import { checkAgreement } from "./check-agreement.ts";
import { datasetArchive } from "./dataset-archive.ts";
import { datasetCard } from "./dataset-card.ts";
import { storeExportFile } from "./store-export-file.ts";
import type { Sink } from "./write-output.ts";
import { writeRecords } from "./write-records.ts";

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
  if (options.split && (options.side || !options.dataset))
    throw new UserError(
      "invalid",
      "Only a dataset holds both sides of a split. Ask for one, or for one side.",
    );
  await applyAllChanges(db, job);
  if (options.training) await refitWeights(db, current, job);

  const { summary, fileHashes } = await withSnapshot(db, async (snapshot) => {
    const project = getProjectById(snapshot, id);
    const writing = writeRecords(snapshot, project, options, job);
    const { summary, tally } = writing;
    const agreement =
      (options.training || tally) &&
      measureAgreement(snapshot, project, { report: (_, activity) => job.report(0, activity) });
    if (options.training && agreement)
      summary.warnings.push(...checkAgreement(project, agreement, options.force));
    /** Completes the summary, and gives the card if there is to be one. */
    function finish(): string {
      summary.warnings.push(...writing.warnings());
      if (!tally || !agreement) return "";
      const errors = options.training ? measureExportErrorRate(snapshot, project) : null;
      const card = datasetCard({ project, options, summary, tally, agreement, errors });
      if (options.card) summary.card = card;
      return card;
    }
    if (options.dataset) await sink(datasetArchive(project.name, options, writing, finish));
    else await sink(writing.chunks(options.side)).then(finish);
    return writing;
  });

  const { headline, leftOut: rest } = describeExport(summary);
  logChange(db, id, job.actor, "data", [headline, rest, ...summary.warnings].filter(Boolean).join(" "), {
    options,
    ...(fileHashes.length > 0 && ownExportDetail(db, id, fileHashes)),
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
