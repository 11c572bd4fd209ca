import {
  describeExport,
  type ExportOptions,
  type ExportSummary,
  LEFT_OUT,
  type LeftOut,
  plural,
} from "@stepmark/core";
import { type Db, withSnapshot } from "@stepmark/db";
import { WRITERS } from "@stepmark/formats";
import { logChange } from "../audit/audit-log.ts";
import type { JobContext } from "../jobs/run-job.ts";
import { getProjectById, type Project } from "../projects/find-project.ts";
import { applyAllChanges } from "../queue/apply-changes.ts";
import { checkAgreement } from "./check-agreement.ts";
import { storeExportFile } from "./export-files.ts";
import { everyAnnotation, everySolution, fitToTrain } from "./select-records.ts";

/** Takes an export's text. It is not called if the export is refused. */
export type Sink = (chunks: Iterable<string>) => Promise<void>;

const CHUNK_CHARACTERS = 256 * 1024;

/** Streams an export of the project as it stood at one moment, however long that takes. */
export async function exportProject(
  db: Db,
  { id }: Project,
  options: ExportOptions,
  sink: Sink,
  job: JobContext,
): Promise<ExportSummary> {
  await applyAllChanges(db, job);
  const { format, training } = options;
  const leftOut = Object.fromEntries(LEFT_OUT.map((reason) => [reason, 0])) as Record<LeftOut, number>;
  const summary: ExportSummary = {
    format,
    training,
    records: 0,
    leftOut: training ? leftOut : null,
    warnings: [],
    file: null,
  };

  await withSnapshot(db, async (snapshot) => {
    const project = getProjectById(snapshot, id);
    if (training) summary.warnings.push(...checkAgreement(snapshot, project, options.force, job));
    const bySolution = WRITERS[format].unit === "solution";
    const { total, records } = training
      ? fitToTrain(snapshot, project, bySolution, leftOut)
      : (bySolution ? everySolution : everyAnnotation)(snapshot, project, options);

    const writer = WRITERS[format].createWriter(options);
    function* chunks(): Generator<string> {
      let [chunk, seen] = [writer.head, 0];
      for (const record of records) {
        const text = record ? writer.write(record) : "";
        if (text) summary.records++;
        chunk += text;
        job.report(Math.min(1, ++seen / total), () => `Wrote ${plural(summary.records, "record")}`);
        if (chunk.length < CHUNK_CHARACTERS) continue;
        yield chunk;
        chunk = "";
      }
      yield chunk + writer.tail();
    }
    await sink(chunks());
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
