import {
  type FirstErrorOptions,
  type FirstErrorReport,
  NO_ERROR,
  plural,
  type ScorerEvaluation,
} from "@stepmark/core";
import type { Db, Scorer } from "@stepmark/db";
import {
  calibrate,
  evaluateFirstError,
  flawedRightAnswers,
  predictFirstError,
  selectDisagreements,
  stepScoresOf,
} from "@stepmark/scoring";
import { gradeSolution } from "../grading/grade-stored.ts";
import type { JobContext } from "../jobs/run-job.ts";
import type { Project } from "../projects/find-project.ts";
import { evaluationScope, problemsInScope } from "./problems-in-scope.ts";
import { finishedOrGold, settledVerdict, type Verdict } from "./settled-verdict.ts";
import { getScorer, listScorers, scoreOfSolution } from "./stored-scores.ts";

type Labelled = Verdict & { id: number; isCorrect: boolean | null };

/** A solution behind a figure, as it is stored. */
export type Listed = [id: number, firstError: number, predicted: number | null];

/** The list of a scorer's disputes, the most confident first, or else of right answers with wrong reasoning. */
export function listName(disputedBy?: string): string {
  return disputedBy === undefined ? "flawed" : `disputed by ${disputedBy}`;
}

export function reportFirstError(
  db: Db,
  project: Project,
  job: JobContext,
  options: FirstErrorOptions,
): FirstErrorReport & { lists: Record<string, Listed[]> } {
  const { scorer: name } = options;
  const scorers = name === undefined ? listScorers(db, project.id) : [getScorer(db, project.id, name)];
  const scope = evaluationScope(db, project.id, options.all);
  const labelled: Labelled[] = [];
  for (const problem of problemsInScope(db, project.id, scope, job)) {
    for (const solution of finishedOrGold(db, problem.id)) {
      const verdict = settledVerdict(db, project, solution);
      if (verdict) labelled.push({ ...verdict, id: solution.id, isCorrect: gradeSolution(db, solution) });
    }
  }
  const lists = {
    [listName()]: labelled
      .filter(({ isCorrect, firstError }) => isCorrect && firstError !== NO_ERROR)
      .map(({ id, firstError }): Listed => [id, firstError, null]),
  };
  return {
    scope,
    labelled: labelled.length,
    flawedRightAnswers: flawedRightAnswers(labelled),
    scorers: scorers.map((scorer) => {
      const { disputed, ...evaluation } = evaluateScorer(db, scorer, labelled, options, job);
      lists[listName(scorer.name)] = disputed;
      return evaluation;
    }),
    lists,
  };
}

function evaluateScorer(
  db: Db,
  scorer: Scorer,
  labelled: Labelled[],
  { threshold, neutral, scoredOnly }: FirstErrorOptions,
  job: JobContext,
): ScorerEvaluation & { disputed: Listed[] } {
  const all = labelled.map((solution, index) => {
    job.report(index / labelled.length, () => `Read ${plural(index, "score")} of ${scorer.name}`);
    const score = scoreOfSolution(db, scorer.id, solution.id);
    const stepScores = (score && stepScoresOf(score, neutral)) ?? [];
    return { ...solution, stepScores, predictedFirstError: score?.predictedFirstError };
  });
  const scored = all.filter((solution) => predictFirstError(solution, threshold) !== null);
  const disputed = selectDisagreements(scored, { count: scored.length + 1, threshold });
  return {
    scorer: scorer.name,
    ...evaluateFirstError(scoredOnly ? scored : all, { threshold }),
    ...calibrate(scored, { neutral }),
    predicted: scored.length,
    disagreements: disputed.length,
    disputed: disputed.map(({ id, firstError, predicted }) => [id, firstError, predicted]),
  };
}
