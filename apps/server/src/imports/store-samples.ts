import type { SampleRecord, SolutionRecord } from "@stepmark/core";
import { type Db, inserter, param, prepared, samples } from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import { findProblem } from "../queue/store-solution.ts";
import { type Fault, type ImportRun, note } from "./import-run.ts";
import type { LoadedRecord } from "./load-images.ts";

type StoredSample = Pick<typeof samples.$inferSelect, "id" | "problemId" | "solutionId">;

const sampleByKey = prepared((db) =>
  db
    .select({ id: samples.id, problemId: samples.problemId, solutionId: samples.solutionId })
    .from(samples)
    .where(and(eq(samples.projectId, param("projectId")), eq(samples.key, param("key"))))
    .prepare(),
);
const insertSample = inserter(samples);

export function findSample(db: Db, projectId: number, key: string): StoredSample | undefined {
  return sampleByKey(db).get({ projectId, key });
}

export function noSuchSample(key: string): Fault {
  const cause = `no stored sample has the id "${key}". Import the solutions first; a stepmark export lists their ids`;
  return { field: "id", cause };
}

export function keyOf(run: ImportRun, sample: SampleRecord, position: number, index = 0): string {
  return sample.id ?? `${run.fileHash.slice(0, 12)}-${position}${index > 0 ? `-${index}` : ""}`;
}

/** A record that was stored before its context was read keeps that problem, so that importing it again adds nothing. */
export function asFirstStored(run: ImportRun, record: LoadedRecord, position: number): LoadedRecord {
  const { formerProblem: former, problem, samples } = record;
  if (former === undefined || former === problem) return record;
  const stored = findProblem(run.db, run.project.id, former);
  // It may have been stored before its id was read, too.
  const keys = [samples[0], { ...samples[0], id: null }].map((sample) => keyOf(run, sample, position));
  if (!stored || keys.every((key) => findSample(run.db, run.project.id, key)?.problemId !== stored.id))
    return record;
  if (problem.startsWith(former)) note(run, "storedWithoutContext");
  return { ...record, problem: former };
}

interface KeyedSample {
  key: string;
  sample: SampleRecord;
  /** Set where the sample is stored already. */
  id: number | undefined;
}

/** Finds which of a record's samples are stored. `text` is the record's own, as far as that is stored. */
export function identifySamples(
  run: ImportRun,
  record: SolutionRecord,
  position: number,
  text: { problemId: number | undefined; solutionId: number | null | undefined },
): KeyedSample[] | Fault {
  const keyed = new Map<string, KeyedSample>();
  for (const [index, sample] of record.samples.entries()) {
    const key = keyOf(run, sample, position, index);
    if (keyed.has(key)) return { field: `other_samples[${index - 1}].id`, cause: `repeats "${key}"` };
    const known = findSample(run.db, run.project.id, key);
    if (known && (known.problemId !== text.problemId || known.solutionId !== text.solutionId)) {
      run.clashes = true;
      if (sample.id === null) {
        const cause =
          "this record was imported before with another format, other fields or other splitting. Undo that import first";
        return { field: null, cause };
      }
      const remedy = run.idColumn
        ? "If this column only numbers the rows, leave the id unmapped (--field id=)"
        : "Give it an id of its own, or none";
      return {
        field: run.idColumn ?? "id",
        cause: `"${key}" is the id of a sample with other text or pictures. ${remedy}`,
      };
    }
    keyed.set(key, { key, sample, id: known?.id });
  }
  return [...keyed.values()];
}

/** `otherAnswer` is the record's expected answer, where it is not the stored problem's. */
export function storeSample(
  { db, origin, options }: ImportRun,
  record: SolutionRecord,
  { key, sample }: KeyedSample,
  { otherAnswer, problemId, solutionId }: Omit<StoredSample, "id"> & { otherAnswer: string | null },
): number {
  const { answer, isCorrect, verifierScore, metadata, extra = null } = sample;
  return insertSample(db, {
    projectId: origin.projectId,
    importId: origin.importId,
    problemId,
    solutionId,
    key,
    answer,
    isCorrect,
    verifierScore,
    metadata,
    extra,
    expectedAnswer: sample.expectedAnswer ?? otherAnswer,
    gold: options.withoutLabels ? null : (record.gold ?? null),
  });
}
