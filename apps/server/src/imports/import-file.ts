import { posix } from "node:path";
import {
  describeInvalid,
  type ImportOptions,
  type ImportSummary,
  type InvalidRecord,
  plural,
  UserError,
} from "@stepmark/core";
import { BATCH_MS, type Db, imports, write, writeBatch } from "@stepmark/db";
import type { InputFile, OpenedFile, ReadItem } from "@stepmark/formats";
import { applyAllChanges } from "../queue/apply-changes.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import { attachLabels } from "./attach-labels.ts";
import { describeDifferingAnswers } from "./correct-answers.ts";
import { discardImport } from "./delete-hidden-imports.ts";
import { findEarlierReading } from "./earlier-reading.ts";
import { hashSource } from "./file-source.ts";
import { withImportLock } from "./import-lock.ts";
import { type Fault, type ImportRun, newRun, note } from "./import-run.ts";
import { type ImportPath, type NamedPath, withInput } from "./input-files.ts";
import { keepStoredSteps } from "./keep-stored-steps.ts";
import type { ImageLoader } from "./load-images.ts";
import { findOwnExports } from "./own-exports.ts";
import { publishImport } from "./publish-import.ts";
import { storeRecord } from "./store-record.ts";
import { attachScores } from "./store-scores.ts";
import {
  countDestinations,
  describeImportWarnings,
  examShortfall,
  protocolWarning,
} from "./summarise-import.ts";

export interface ImportRequest {
  path: ImportPath;
  fileName: string;
  /** Where the paths of one file's pictures start. An upload has none. */
  imageFolder?: string;
  /** The pictures that were uploaded beside one file. */
  pictures?: NamedPath[];
  options: ImportOptions;
}

const INVALID_SHOWN = 20;
const MOST_WAITING = 1000;

/**
 * Imports a file, all or nothing. Rows are written in short batches under a hidden import, and one last
 * commit publishes them. A dry run does all the same work and then deletes it, so its counts are exact.
 */
export async function importFile(
  db: Db,
  project: Project,
  { path, fileName, imageFolder, pictures, options }: ImportRequest,
  job: JobContext,
): Promise<ImportSummary> {
  if (options.withoutLabels && options.as !== "tasks" && options.as !== "pool") {
    throw new UserError(
      "invalid",
      `An import as ${options.as} takes its verdicts from the file's labels, so it cannot be without them.`,
    );
  }
  return withInput({ path, imageFolder, pictures }, async ({ open, source, images }) => {
    const onProgress = (): void => job.report(0, () => "Reading the file");
    const file = await open(options, { wholeFile: true, onProgress });
    const fileHash = source ? await hashSource(source, onProgress) : "";
    return withImportLock(db, project.id, job, async () => {
      const { id: importId } = write(db, () =>
        db
          .insert(imports)
          .values({
            projectId: project.id,
            jobId: job.id,
            fileName,
            fileHash,
            hidden: true,
            createdAt: Date.now(),
          })
          .returning()
          .get(),
      );
      const origin = { projectId: project.id, importId };
      const run = newRun({ db, project, origin, options, fileHash, idColumn: file.fields?.id });
      let published = false;
      try {
        const read = await storeRecords(run, file, images, job);
        const earlier = findEarlierReading(run, fileHash, file.format);
        if (read.skipped > 0 && !options.skipInvalid)
          throw earlier && run.clashes
            ? new UserError("invalid-records", `Nothing was imported. ${earlier.refusal}`, 422)
            : refusal(fileName, file, read);
        if (options.scorer && !run.sawScores && read.skipped === 0) throw noScores(fileName);
        const notes = [
          ...file.notes,
          ...file.warnings(),
          earlier && run.added.solutions > 0 ? earlier.warning : [],
          ...images.describe(),
          ...describeDifferingAnswers(run),
          protocolWarning(project, file) ?? [],
          describeImportWarnings(run),
        ].flat();
        const destinations = countDestinations(run);
        notes.push(...examShortfall(run, destinations.gold));
        const summary = {
          fileName,
          format: file.hasSeveralFormats ? "mixed" : file.format,
          container: file.container,
          fields: file.fields,
          split: file.split,
          id: options.dryRun ? null : importId,
          as: options.as,
          dryRun: options.dryRun,
          ...read,
          ...run.added,
          ...destinations,
          unusedLabels: file.unusedLabels(),
          differingAnswers: options.correctAnswers ? 0 : run.corrections.size,
          correctedAnswers: options.correctAnswers ? run.corrections.size : 0,
          notes,
        };
        if (options.dryRun) return summary;
        publishImport(run, job.actor, summary);
        published = true;
        // It is too late to cancel, so this reports no progress.
        await applyAllChanges(db);
        return summary;
      } finally {
        // If this fails too, on a full disk say, the rows stay hidden and the next import deletes them.
        if (!published) await discardImport(db, importId).catch(() => {});
      }
    });
  });
}

type Read = Pick<ImportSummary, "records" | "skipped" | "invalid">;

type Waiting = [item: ReadItem, fileHash: string];

async function storeRecords(
  run: ImportRun,
  file: OpenedFile,
  images: ImageLoader,
  job: JobContext,
): Promise<Read> {
  const read: Read = { records: 0, skipped: 0, invalid: [] };
  const refuse = (invalid: InvalidRecord): void => {
    if (read.skipped++ < INVALID_SHOWN) read.invalid.push(invalid);
  };
  const ownExports = findOwnExports(run);
  const store = ([item, fileHash]: Waiting): void => {
    read.records++;
    run.fileHash = fileHash;
    if (ownExports.has(fileHash)) {
      run.added.duplicates++;
      note(run, "ownExport");
      return;
    }
    // Once the import is bound to fail, no more solutions are stored. Labels or scores alone are still looked up,
    // since a file that names one unknown sample often names no other kind.
    const isSpared = "record" in item && read.skipped > 0 && !run.options.skipInvalid;
    const fault = "invalid" in item ? item.invalid : !isSpared && storeItem(run, item);
    if (fault) refuse({ place: item.place, ...fault });
  };

  // Records are parsed outside the write lock, which is when other writers get their turn.
  const waiting: Waiting[] = [];
  let room = MOST_WAITING;
  const storeSome = async (): Promise<void> => {
    let next = 0;
    await writeBatch(run.db, () => {
      store(waiting[next++] as Waiting);
      return next < waiting.length;
    });
    waiting.splice(0, next);
    room = Math.min(MOST_WAITING, 2 * next);
    job.report(file.progress(), () => `Read ${plural(read.records, "record")}`);
  };
  let parsingSince = performance.now();
  // Each of several files gives its samples the keys that it would give them alone.
  let hashed: { from?: InputFile; hash: string } = { hash: run.fileHash };
  for await (const item of file.items) {
    const { file: from, place } = item;
    if (from && from !== hashed.from && !("invalid" in item))
      hashed = { from, hash: await hashSource(from.open(), () => {}) };
    if ("record" in item)
      item.record = await images.load(
        keepStoredSteps(run, item.record),
        place,
        posix.dirname(from?.name ?? "."),
      );
    waiting.push([item, hashed.hash]);
    // To bound memory, buffer at most what two batches can store.
    if (waiting.length < room && performance.now() - parsingSince < BATCH_MS) continue;
    await storeSome();
    parsingSince = performance.now();
  }
  while (waiting.length > 0) await storeSome();
  return read;
}

function storeItem(run: ImportRun, item: Exclude<ReadItem, { invalid: unknown }>): Fault | null {
  if ("record" in item) return storeRecord(run, item.record, item.position);
  return "score" in item ? attachScores(run, item) : attachLabels(run, item);
}

function refusal(fileName: string, file: OpenedFile, { records, skipped, invalid }: Read): UserError {
  // Where most rows do not fit the guessed columns, those that do are likely to fit by chance.
  const mayBeMisread = file.format === "table" && records > 2 && skipped * 2 > records;
  const advice = mayBeMisread
    ? [
        "Most rows do not fit a table of problems and solutions. Name the file's format (--format), or say where its parts are (--field).",
      ]
    : skipped < records
      ? ["Fix the file, or skip the invalid records (--skip-invalid; in the API, skipInvalid)."]
      : [];
  const lines = [
    `Nothing was imported: ${skipped} of the ${plural(records, "record")} in ${fileName} ${skipped === 1 ? "is" : "are"} invalid.`,
    ...invalid.map(describeInvalid),
    ...(skipped > invalid.length ? [`And ${skipped - invalid.length} more.`] : []),
    ...advice,
  ];
  return new UserError("invalid-records", lines.join("\n"), 422);
}

function noScores(fileName: string): UserError {
  return new UserError(
    "no-scores",
    `Nothing was imported: a scorer was named, but ${fileName} has no step_scores, rating_probs, prm_score, orm_score, predicted_first_error or pred_score. Rename its score field, or name no scorer.`,
    422,
  );
}
