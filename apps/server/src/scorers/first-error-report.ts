import type { DisputedSolution, FirstErrorOptions, FirstErrorReport, ScorerEvaluation } from "@stepmark/core";
import type { Db, Scorer } from "@stepmark/db";
import {
  calibration,
  findDisagreement,
  firstErrorEvaluation,
  flawedRightAnswers,
  isFlawed,
  predictFirstError,
  type RunningMeasure,
  stepScoresOf,
} from "@stepmark/scoring";
import { gradeSolution } from "../store/grade-answers.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import { defineReport } from "../store/reports/compute-report.ts";
import { getScorer, listScorers, scoreOfSolution } from "../store/scores.ts";
import { evaluationScope, problemsInScope } from "./problems-in-scope.ts";
import { finishedOrGold, settledVerdict, type Verdict } from "./settled-verdict.ts";

type Labelled = Verdict & { id: number; isCorrect: boolean | null };

/** A solution behind a figure, as it is stored. */
export type Listed = [id: number, firstError: number, predicted: number | null];

/** The list of a scorer's disputes, the most confident first, or else of right answers with wrong reasoning. */
export function listName(disputedBy?: string): string {
  return disputedBy === undefined ? "flawed" : `disputed by ${disputedBy}`;
}

function reportFirstError(
  db: Db,
  project: Project,
  job: JobContext,
  options: FirstErrorOptions,
): FirstErrorReport & { lists: Record<string, Listed[]> } {
  const { scorer: name } = options;
  const scorers = name === undefined ? listScorers(db, project.id) : [getScorer(db, project.id, name)];
  const scope = evaluationScope(db, project.id, options.all);
  const measures = scorers.map((scorer) => scorerMeasure(db, scorer, options));
  const [rightAnswers, flawed] = [flawedRightAnswers(), [] as Listed[]];
  let labelled = 0;
  for (const problem of problemsInScope(db, project.id, scope, job)) {
    for (const stored of finishedOrGold(db, problem.id)) {
      const verdict = settledVerdict(db, project, stored);
      if (!verdict) continue;
      const solution = { ...verdict, id: stored.id, isCorrect: gradeSolution(db, stored) };
      labelled++;
      if (isFlawed(solution)) flawed.push([solution.id, solution.firstError, null]);
      for (const measure of [rightAnswers, ...measures]) measure.add(solution);
    }
  }
  const lists = { [listName()]: flawed };
  return {
    scope,
    labelled,
    flawedRightAnswers: rightAnswers.result(),
    scorers: measures.map((measure) => {
      const { disputed, ...evaluation } = measure.result();
      lists[listName(evaluation.scorer)] = disputed;
      return evaluation;
    }),
    lists,
  };
}

/** Of each solution that the scorer disputes it keeps four numbers, and of the others nothing. */
function scorerMeasure(
  db: Db,
  scorer: Scorer,
  { threshold, neutral, scoredOnly }: FirstErrorOptions,
): RunningMeasure<Labelled, ScorerEvaluation & { disputed: Listed[] }> {
  const [evaluation, calibrated] = [firstErrorEvaluation({ threshold }), calibration({ neutral })];
  const disputes: [...Listed, strength: number][] = [];
  let predicted = 0;
  return {
    add(labelled) {
      const score = scoreOfSolution(db, scorer.id, labelled.id);
      const stepScores = (score && stepScoresOf(score, neutral)) ?? [];
      const solution = { ...labelled, stepScores, predictedFirstError: score?.predictedFirstError };
      const scored = predictFirstError(solution, threshold) !== null;
      if (scored || !scoredOnly) evaluation.add(solution);
      if (!scored) return;
      predicted++;
      calibrated.add(solution);
      const found = findDisagreement(solution, threshold);
      if (found) disputes.push([solution.id, solution.firstError, found.predicted, found.strength]);
    },
    result: () => ({
      scorer: scorer.name,
      ...evaluation.result(),
      ...calibrated.result(),
      predicted,
      disagreements: disputes.length,
      disputed: disputes
        .sort((a, b) => b[3] - a[3] || a[0] - b[0])
        .map(([id, firstError, guess]) => [id, firstError, guess]),
    }),
  };
}

export const firstErrorReport = defineReport("firstError", reportFirstError);

export function toDisputedSolution([id, firstError, predicted]: Listed): DisputedSolution {
  return { id, firstError, predicted };
}
