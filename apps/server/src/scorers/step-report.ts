import {
  firstErrorOf,
  type Miss,
  STEP_FIGURES,
  type StepFigure,
  type StepOptions,
  type StepReport,
  stepText,
  UserError,
} from "@stepmark/core";
import {
  type Db,
  param,
  prepared,
  type Solution,
  samples,
  solutionSteps,
  solutions,
  visible,
} from "@stepmark/db";
import { stepEvaluation } from "@stepmark/scoring";
import { and, eq, ne } from "drizzle-orm";
import { loadSolutionFacts } from "../queue/solution-facts.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import { defineReport } from "../store/reports/compute-report.ts";
import { getScorer, scoreOfSolution } from "../store/scores.ts";
import { GroupingKeys, groupName, MAX_GROUPS } from "./grouping-keys.ts";
import { evaluationScope, problemsInScope } from "./problems-in-scope.ts";
import { finishedOrGold, settledVerdict, type Verdict } from "./settled-verdict.ts";

/** A miss as it is stored. */
export type ListedMiss = [
  id: number,
  step: number | null,
  labelled: number,
  predicted: number | null,
  score: number | null,
];

export function toMiss([id, step, labelled, predicted, score]: ListedMiss): Miss {
  return { id, step, labelled, predicted, score };
}

const EXCERPT_LENGTH = 300;

/** The start of the step that was missed, or of the labelled first error. */
export function stepExcerpt(db: Db, { id, step, labelled }: Miss): string | null {
  const found = db.select().from(solutionSteps).where(eq(solutionSteps.solutionId, id)).get()?.steps[
    step ?? labelled
  ];
  return found ? stepText(found).slice(0, EXCERPT_LENGTH) : null;
}

/** `group` counts the breakdown's rows from 0. Without it, the list is the whole project's. */
export function missListName(figure: StepFigure, group?: number): string {
  return group === undefined ? figure : `${figure} ${group}`;
}

const inService = prepared((db) =>
  db
    .select()
    .from(solutions)
    .where(and(eq(solutions.problemId, param("id")), ne(solutions.state, "withdrawn"), visible(solutions)))
    .prepare(),
);
const metadataOf = prepared((db) =>
  db
    .select({ metadata: samples.metadata })
    .from(samples)
    .where(and(eq(samples.solutionId, param("id")), visible(samples)))
    .orderBy(samples.id)
    .prepare(),
);

export function reportSteps(
  db: Db,
  project: Project,
  job: JobContext,
  options: StepOptions,
): StepReport & { lists: Record<string, ListedMiss[]> } {
  const scorer = getScorer(db, project.id, options.scorer);
  const scope = evaluationScope(db, project.id, options.all);
  const whole = stepEvaluation(options);
  const groups = new Map<string | null, typeof whole>();
  const keys = new GroupingKeys();
  for (const problem of problemsInScope(db, project.id, scope, job)) {
    for (const solution of options.modelLabels
      ? inService(db).all({ id: problem.id })
      : finishedOrGold(db, problem.id)) {
      const verdict = referenceLabels(db, project, solution, options.modelLabels);
      if (!verdict) continue;
      const judged = { ...verdict, id: solution.id, score: scoreOfSolution(db, scorer.id, solution.id) };
      if (!whole.add(judged)) continue;
      const metadata = describeSolution(db, solution.id);
      keys.add(metadata);
      if (options.by === undefined) continue;
      const group = metadata.get(options.by) ?? null;
      if (!groups.has(group)) groups.set(group, stepEvaluation(options));
      if (groups.size > MAX_GROUPS + 1)
        throw new UserError(
          "invalid",
          `The metadata "${options.by}" has more than ${MAX_GROUPS} values. Choose another key.`,
        );
      groups.get(group)?.add(judged);
    }
  }

  const lists: Record<string, ListedMiss[]> = {};
  const finish = (evaluation: typeof whole, group?: number): StepReport["overall"] => {
    const { misses, ...result } = evaluation.result();
    for (const figure of STEP_FIGURES)
      lists[missListName(figure, group)] = misses[figure].map(({ id, step, labelled, predicted, score }) => [
        id,
        step,
        labelled,
        predicted,
        score,
      ]);
    return result;
  };
  const byName = new Intl.Collator("en", { numeric: true }).compare;
  const breakdown = [...groups]
    .sort(([a], [b]) => Number(a === null) - Number(b === null) || byName(a ?? "", b ?? ""))
    .map(([group, evaluation], index) => ({ group, ...finish(evaluation, index) }));
  return { scope, overall: finish(whole), breakdown, keys: keys.list(), lists };
}

export const stepReport = defineReport("steps", reportSteps);

/** Of several samples, the first that has a key gives its value. */
function describeSolution(db: Db, id: number): Map<string, string> {
  const values = new Map<string, string>();
  for (const [key, value] of metadataOf(db)
    .all({ id })
    .flatMap(({ metadata }) => Object.entries(metadata))) {
    const name = groupName(value);
    if (name !== null && !values.has(key)) values.set(key, name);
  }
  return values;
}

/** People's settled labels, or on request a model's where there are none. */
function referenceLabels(db: Db, project: Project, solution: Solution, modelLabels: boolean): Verdict | null {
  const verdict = settledVerdict(db, project, solution);
  if (solution.state === "gold" && verdict) {
    // A gold verdict has no neutral steps, so the labels that it was made from are preferred.
    const { review, work } = loadSolutionFacts(db, project, solution);
    const source = [review, ...work].find(
      (each) => each?.standing === "counted" && each.firstError === verdict.firstError,
    );
    return source ? { ...verdict, ratings: source.labels.steps.map(({ rating }) => rating) } : verdict;
  }
  if (verdict || !modelLabels) return verdict;
  const labels = loadSolutionFacts(db, project, solution).annotations.findLast(
    ({ kind }) => kind === "model",
  )?.labels;
  const firstError = labels ? firstErrorOf(labels) : null;
  if (!labels || firstError === null) return null;
  return { firstError, alsoAccepted: [], ratings: labels.steps.map(({ rating }) => rating) };
}
