import {
  buildsPaths,
  imagesOfStep,
  isPathTask,
  type ScoreRecord,
  type SolutionRecord,
  type StepRecord,
} from "@stepmark/core";
import { countRows, heldOutProblems, type SolutionChange } from "@stepmark/db";
import { eq } from "drizzle-orm";
import {
  findProblem,
  findSolution,
  type StoredProblem,
  storeProblem,
  storeSolution,
} from "../queue/store-solution.ts";
import { findAnswer, gradeAnswer } from "../store/grade-answers.ts";
import { solutionHash } from "../store/identity.ts";
import { storeImages } from "../store/images/stored-images.ts";
import { hasStepsToRate } from "../store/solution-kinds.ts";
import { compareExpectedAnswer } from "./correct-answers.ts";
import { fillProblem, missingFieldsOf } from "./fill-missing-fields.ts";
import { losesRatings, verdictsOf } from "./gold-from-file.ts";
import { type Fault, type ImportRun, note } from "./import-run.ts";
import type { LoadedRecord } from "./load-images.ts";
import { matchStoredImages } from "./match-stored-images.ts";
import { deferChange, goldOf, moveOf, placementOf } from "./place-solution.ts";
import { storeAnnotations } from "./store-annotations.ts";
import { asFirstStored, identifySamples, storeSample } from "./store-samples.ts";
import { newScores, storeScores } from "./store-scores.ts";

/** Stores what is new in one record, or says why it cannot be stored, in which case it writes nothing. */
export function storeRecord(run: ImportRun, given: LoadedRecord, position: number): Fault | null {
  const { record, repeats } = matchStoredImages(run, asFirstStored(run, given, position), position);
  const { db, origin, options, project } = run;

  // Under `branching` a problem on its own is a task: a solution with no steps yet.
  const steps = record.steps ?? (buildsPaths(project.protocol) ? [] : null);
  const startsPaths = buildsPaths(project.protocol) && steps !== null && isPathTask({ steps });
  const use = options.as === "tasks" || options.as === "pool" ? null : options.as;
  const verdicts = use ? verdictsOf(project.protocol, record) : [];
  if (typeof verdicts === "string") return { field: null, cause: verdicts };

  const hash = steps && solutionHash(record.problem, steps, record.images);
  const storedProblem = repeats?.problem ?? findProblem(db, project.id, record.problem, record.images);
  const stored =
    repeats?.solution ?? (hash && storedProblem ? findSolution(db, project.id, hash) : undefined);
  const text = { problemId: storedProblem?.id, solutionId: steps ? stored?.id : null };
  const keyed = identifySamples(run, record, position, text);
  if ("cause" in keyed) return keyed;
  const scores: ScoreRecord[][] = [];
  for (const { id, sample } of keyed) {
    const fresh = newScores(run, id, sample.scores ?? [], steps);
    if ("cause" in fresh) return fresh;
    scores.push(fresh);
  }
  const hasNewSample = keyed.some(({ id }) => id === undefined);

  const problem = storedProblem ?? storeProblem(db, origin, record);
  const isCorrect = steps && (stored?.isCorrect ?? grade(record, steps, problem));
  const labels = use || options.withoutLabels ? [] : record.annotations;
  const placement = placementOf(run, record);
  // Queued solutions and paths affect what others are given, so their annotations count only once the import is published.
  const stateIsFinal =
    !stored &&
    placement !== "queue" &&
    !buildsPaths(project.protocol) &&
    !labels.some((each) => each.contest);
  const { protocol = project.protocol, ...settings } = (labels.length > 0 && record.labelledUnder) || {};
  const hasSettings = Object.keys(settings).length > 0;
  const solution =
    stored ??
    (hash &&
      storeSolution(db, project, origin.importId, {
        problemId: problem.id,
        hash,
        steps,
        tools: record.tools,
        patch: record.patch,
        isCorrect,
        generation: record.generation,
        placement,
        ownSettings: hasSettings ? settings : null,
        annotations: stateIsFinal ? labels : [],
      }));
  if (record.imageFiles && !repeats) {
    storeImages(db, { projectId: project.id, problemId: problem.id }, record.images ?? [], record.imageFiles);
    if (solution && steps && !stored)
      storeImages(db, { ...origin, solutionId: solution.id }, steps.flatMap(imagesOfStep), record.imageFiles);
  }
  const expected = compareExpectedAnswer(run, problem, record);
  const otherAnswer =
    record.expectedAnswer !== null && expected !== null && record.expectedAnswer !== expected;
  const offersCorrection = !options.correctAnswers && run.corrections.has(problem.id);
  if (otherAnswer && hasNewSample && !offersCorrection) note(run, "otherAnswer");
  for (const [index, each] of keyed.entries()) {
    const sampleId =
      each.id ??
      storeSample(run, record, each, {
        problemId: problem.id,
        solutionId: solution?.id ?? null,
        otherAnswer: otherAnswer ? record.expectedAnswer : null,
      });
    storeScores(run, sampleId, scores[index] ?? []);
  }
  if (options.scorer && !record.samples.some((sample) => sample.scores)) note(run, "unscored");
  if (record.heldOut || (!storedProblem && wasHeldOut(run, record))) run.heldOut.add(problem.id);
  if (storedProblem) fillProblem(run, storedProblem, record);
  if (!solution) {
    run.added[storedProblem ? "duplicates" : "problems"]++;
    return null;
  }

  const added = storeAnnotations(run, solution, !stored, labels);
  const change: SolutionChange = {
    ...(use && goldOf(run, solution, use, verdicts)),
    ...(stored && {
      ...moveOf(run, stored, record, added),
      ...missingFieldsOf(run, stored, record, isCorrect),
    }),
  };
  // A new path start is recomputed too, since its problem may have paths already.
  if (
    (added.length > 0 && !stateIsFinal) ||
    Object.keys(change).length > 0 ||
    (startsPaths && storedProblem && !stored)
  )
    deferChange(run, solution.id, change, !storedProblem);

  run.added.annotations += added.length;
  if (!stored) run.added.solutions++;
  else if (added.length === 0) run.added.duplicates++;
  if (record.gold && !use && !options.withoutLabels && hasNewSample) note(run, "unusedGold");
  if (use && !stored && losesRatings(record, verdicts)) note(run, "goldRatings");
  if (hasSettings && added.length > 0) note(run, stored ? "settingsIgnored" : "ownSettings");
  if (protocol !== project.protocol && added.length > 0) note(run, "otherProtocol");
  if (added.some((each) => each.kind === "model")) note(run, "modelLabels");
  if (!stored && !hasStepsToRate(solution) && !startsPaths) note(run, "nothingToRate");
  return null;
}

/** A question that was held out without its options or its pictures stays held out with them. */
function wasHeldOut({ db, project }: ImportRun, { formerProblem, withPlaceholders }: LoadedRecord): boolean {
  return [formerProblem, withPlaceholders?.problem].some((text) => {
    const former = text === undefined ? undefined : findProblem(db, project.id, text);
    return (
      former !== undefined && countRows(db, heldOutProblems, eq(heldOutProblems.problemId, former.id)) > 0
    );
  });
}

/** A given `is_correct` is believed. Otherwise the answer is graded, and null means that it cannot be told. */
function grade(
  { samples, expectedAnswer }: SolutionRecord,
  steps: StepRecord[],
  problem: StoredProblem,
): boolean | null {
  const given = samples.find((sample) => sample.isCorrect !== null);
  if (given) return given.isCorrect;
  const expected = expectedAnswer ?? problem.expectedAnswer;
  return expected === null ? null : gradeAnswer(samples[0].answer ?? findAnswer(steps), expected);
}
