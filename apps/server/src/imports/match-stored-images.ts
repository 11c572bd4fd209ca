/** Pictures count in identity, but a record may be stored already under a hash that they were no part of. */
import { allImages, hasImages, type Image, mapImages, type SolutionRecord } from "@stepmark/core";
import { type Db, problems, type Solution, solutionSteps, solutions } from "@stepmark/db";
import { withoutPlaceholders } from "@stepmark/formats";
import { eq } from "drizzle-orm";
import { findSolution, type StoredProblem } from "../queue/store-solution.ts";
import { solutionHash, textHash } from "../store/identity.ts";
import { storedHashOf } from "../store/images/image-file.ts";
import { type ImportRun, note } from "./import-run.ts";
import { type LoadedRecord, PICTURE_ALONE } from "./load-images.ts";
import { findSample, keyOf } from "./store-samples.ts";

type Text = Pick<SolutionRecord, "problem" | "images" | "steps">;

interface Stored {
  problem: StoredProblem;
  solution: Solution | undefined;
}

/** The record as it is to be stored, and what it repeats, where its hash would not find that. */
export function matchStoredImages(
  run: ImportRun,
  record: LoadedRecord,
  position: number,
): { record: LoadedRecord; repeats?: Stored } {
  if (!hasImages(record)) return { record };
  const { db, project } = run;
  const { problem, steps } = record.withPlaceholders ?? record;
  const older = steps ? findSolution(db, project.id, textHash(problem, steps)) : undefined;
  const key = keyOf(run, record.samples[0], position);
  const sample = findSample(db, project.id, key);
  const ids = sample ?? (older && { problemId: older.problemId, solutionId: older.id });
  const stored = ids && loadStored(db, ids);
  if (!stored || !wordsOf(stored.text).equals(wordsOf(record))) return { record };

  const [theirs, ours] = [allImages(stored.text), allImages(record)];
  if (theirs.length === ours.length && ours.every(({ url }, at) => url === theirs[at]?.url))
    return { record, repeats: stored };
  if (!sample) return { record };
  if (!ours.some((image, at) => areDifferent(image, theirs[at]))) {
    if (ours.filter(storedHashOf).length > theirs.filter(storedHashOf).length)
      note(run, "storedWithoutImages");
    return { record, repeats: stored };
  }
  if (sample.solutionId !== older?.id) return { record };
  // It was merged into a trace with another picture, which keeps that sample and its id.
  const suffix = solutionHash(record.problem, record.steps ?? [], record.images)
    .toString("hex")
    .slice(0, 8);
  const [first, ...others] = record.samples;
  return { record: { ...record, samples: [{ ...first, id: `${key}-${suffix}` }, ...others] } };
}

/** A picture that one import found and the other did not is taken to be the same. */
function areDifferent(ours: Image, theirs: Image | undefined): boolean {
  return theirs !== undefined && ours.url !== theirs.url && !storedHashOf(ours) === !storedHashOf(theirs);
}

function wordsOf(text: Text): Buffer {
  const { problem, steps } = mapImages(text, (part) => ({ ...part, text: withoutPlaceholders(part.text) }));
  return textHash(problem || PICTURE_ALONE, steps ?? []);
}

function loadStored(
  db: Db,
  { problemId, solutionId }: { problemId: number; solutionId: number | null },
): (Stored & { text: Text }) | undefined {
  const problem = db.select().from(problems).where(eq(problems.id, problemId)).get();
  const found = db
    .select({ solution: solutions, steps: solutionSteps.steps })
    .from(solutions)
    .innerJoin(solutionSteps, eq(solutionSteps.solutionId, solutions.id))
    .where(eq(solutions.id, solutionId ?? 0))
    .get();
  if (!problem) return undefined;
  const text = { problem: problem.text, images: problem.images ?? undefined, steps: found?.steps ?? null };
  return { problem, solution: found?.solution, text };
}
