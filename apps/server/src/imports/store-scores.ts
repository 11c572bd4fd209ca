import { isDeepStrictEqual } from "node:util";
import { NO_ERROR, plural, type ScoreRecord, type Step, takesRating } from "@stepmark/core";
import { inserter, param, prepared, scorers, scores, solutionSteps } from "@stepmark/db";
import type { ScoresAlone } from "@stepmark/formats";
import { and, eq, sql } from "drizzle-orm";
import { type Fault, type ImportRun, note } from "./import-run.ts";
import { findSample, noSuchSample } from "./store-samples.ts";

const scorerByName = prepared((db) =>
  db
    .select({ id: scorers.id })
    .from(scorers)
    .where(and(eq(scorers.projectId, param("projectId")), eq(scorers.name, param("name"))))
    .prepare(),
);
const storedScore = prepared((db) =>
  db
    .select({
      stepScores: scores.stepScores,
      ratingProbs: scores.ratingProbs,
      prmScore: scores.prmScore,
      ormScore: scores.ormScore,
      predictedFirstError: scores.predictedFirstError,
      rationales: scores.rationales,
    })
    .from(scores)
    .where(and(eq(scores.sampleId, param("sampleId")), eq(scores.scorerId, param("scorerId"))))
    .prepare(),
);
const stepsOf = prepared((db) =>
  db
    .select({ steps: solutionSteps.steps })
    .from(solutionSteps)
    .where(eq(solutionSteps.solutionId, param("id")))
    .prepare(),
);
const insertScorer = inserter(scorers);
const insertScore = inserter(scores);

const LISTS = { stepScores: "step_scores", ratingProbs: "rating_probs", rationales: "rationales" } as const;

/** Gives each list an entry for every step. A trace's scores may leave its context steps out. */
function fitToSteps(run: ImportRun, score: ScoreRecord, steps: readonly Step[]): ScoreRecord | Fault {
  const rated = steps.filter(takesRating).length;
  const fitted = { ...score };
  for (const key of Object.keys(LISTS) as (keyof typeof LISTS)[]) {
    const given = score[key];
    if (!given) continue;
    if (given.length !== steps.length && given.length !== rated) {
      const ofThem = rated < steps.length ? `, of which ${rated} take a rating` : "";
      const cause = `has ${plural(given.length, "entry", "entries")}, but the solution has ${plural(steps.length, "step")}${ofThem}`;
      return { field: LISTS[key], cause };
    }
    if (rated === steps.length) continue;
    const isFull = given.length === steps.length;
    if (isFull && steps.some((step, index) => !takesRating(step) && given[index] !== null))
      note(run, "contextScored");
    let next = 0;
    const entries = steps.map((step, index) => (takesRating(step) ? given[isFull ? index : next++] : null));
    Object.assign(fitted, { [key]: entries });
  }
  const hasGap = (list: unknown[] | null): boolean =>
    list?.some((entry, index) => entry === null && takesRating(steps[index] as Step)) ?? false;
  if (run.options.scorer === score.scorer && (hasGap(fitted.stepScores) || hasGap(fitted.ratingProbs)))
    note(run, "partlyScored");
  const predicted = score.predictedFirstError;
  if (predicted !== null && (predicted < NO_ERROR || predicted >= steps.length)) {
    const cause = `must be a step's index from 0 to ${steps.length - 1}, or -1 for no error, not ${predicted}`;
    return { field: "predicted_first_error", cause };
  }
  return fitted;
}

/** Those of a sample's scores that are new, or why they cannot be stored. It writes nothing. */
export function newScores(
  run: ImportRun,
  sampleId: number | undefined,
  given: readonly ScoreRecord[],
  steps: readonly Step[] | null,
): ScoreRecord[] | Fault {
  const { db, project } = run;
  const fresh: ScoreRecord[] = [];
  for (const score of given) {
    run.sawScores = true;
    if (!steps) return { field: null, cause: "has scores, but is a problem with no solution to score" };
    const fitted = fitToSteps(run, score, steps);
    if ("cause" in fitted) return fitted;
    const { scorer, kind: _, ...values } = fitted;
    const scorerId = scorerByName(db).get({ projectId: project.id, name: scorer })?.id;
    const earlier =
      fresh.find((each) => each.scorer === scorer) ??
      (sampleId && scorerId ? storedScore(db).get({ sampleId, scorerId }) : undefined);
    if (!earlier) fresh.push(fitted);
    // Compared after a trip through JSON, as the stored lists had one, which turns -0 into 0.
    else if (!isDeepStrictEqual(asStored(earlier), asStored({ ...earlier, ...values }))) {
      const cause = `this sample has other scores from "${scorer}" already. Import these under another scorer's name, or undo the import that brought those`;
      return { field: null, cause };
    }
  }
  return fresh;
}

function asStored(value: object): unknown {
  return JSON.parse(JSON.stringify(value));
}

export function storeScores(run: ImportRun, sampleId: number, fresh: readonly ScoreRecord[]): void {
  const { db, origin } = run;
  for (const { scorer: name, kind, ...values } of fresh) {
    const scorerId =
      scorerByName(db).get({ projectId: origin.projectId, name })?.id ??
      insertScorer(db, { ...origin, name, kind, createdAt: Date.now() });
    insertScore(db, { ...values, scorerId, sampleId, importId: origin.importId });
    run.added.scores++;
  }
}

function toLength(run: ImportRun, score: ScoreRecord, length: number): ScoreRecord {
  const fit = <T>(list: (T | null)[] | null): (T | null)[] | null =>
    list && Array.from({ length }, (_, index) => list[index] ?? null);
  if (score.ratingProbs?.slice(length).some(Boolean)) note(run, "contextScored");
  return { ...score, ratingProbs: fit(score.ratingProbs), rationales: fit(score.rationales) };
}

/** A rater's run that is resumed appends its new ratings of a trace to the file. */
function dropEarlierLine(run: ImportRun, sampleId: number): void {
  const isOwn = and(eq(scores.sampleId, sampleId), sql`+${scores.importId} = ${run.origin.importId}`);
  const { changes } = run.db.delete(scores).where(isOwn).run();
  run.added.scores -= changes;
  if (changes > 0) note(run, "rescored");
}

/** Attaches a line of scores alone to the sample that it names. */
export function attachScores(run: ImportRun, { sampleId: key, score, byIndex }: ScoresAlone): Fault | null {
  const sample = findSample(run.db, run.project.id, key);
  if (!sample) return noSuchSample(key);
  const steps = stepsOf(run.db).get({ id: sample.solutionId })?.steps ?? null;
  if (byIndex && !score.ratingProbs?.some(Boolean)) {
    run.sawScores = true;
    note(run, "unscored");
    return null;
  }
  if (byIndex) dropEarlierLine(run, sample.id);
  const fresh = newScores(
    run,
    sample.id,
    [byIndex && steps ? toLength(run, score, steps.length) : score],
    steps,
  );
  if ("cause" in fresh) return fresh;
  storeScores(run, sample.id, fresh);
  if (fresh.length === 0) run.added.duplicates++;
  return null;
}
