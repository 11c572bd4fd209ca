import { takesRating } from "@stepmark/core";
import { param, prepared, problems, solutionSteps, solutions } from "@stepmark/db";
import { type LabelsAlone, labelsOf, newAnnotation, newSample, newSolution } from "@stepmark/formats";
import { eq } from "drizzle-orm";
import { type Fault, type ImportRun, note } from "./import-run.ts";
import { storeRecord } from "./store-record.ts";
import { findSample, noSuchSample } from "./store-samples.ts";

const textOf = prepared((db) =>
  db
    .select({ problem: problems.text, images: problems.images, steps: solutionSteps.steps })
    .from(solutions)
    .innerJoin(problems, eq(problems.id, solutions.problemId))
    .innerJoin(solutionSteps, eq(solutionSteps.solutionId, solutions.id))
    .where(eq(solutions.id, param("id")))
    .prepare(),
);

/** Stores a line of labels alone as if it had come with the text of the sample that it names. */
export function attachLabels(
  run: ImportRun,
  { sampleId, ratings, outcome, labeler, kind }: LabelsAlone,
): Fault | null {
  const sample = findSample(run.db, run.project.id, sampleId);
  const text = sample && textOf(run.db).get({ id: sample.solutionId });
  if (!text) return noSuchSample(sampleId);
  const { steps } = text;
  const stray = ratings.findIndex(
    (rating, index) => rating !== null && !(steps[index] && takesRating(steps[index])),
  );
  if (stray >= 0)
    return {
      field: null,
      cause: `rates index ${stray}, where the stored sample "${sampleId}" has no step that takes a rating`,
    };
  const labels = labelsOf(ratings, steps);
  if (!labels) note(run, "unlabelled");
  const annotations = labels
    ? [newAnnotation({ labeler, kind, labels: { ...labels, ...(outcome && { outcome }) } })]
    : [];
  return storeRecord(
    run,
    newSolution({
      ...text,
      images: text.images ?? undefined,
      samples: [newSample({ id: sampleId })],
      annotations,
    }),
    0,
  );
}
