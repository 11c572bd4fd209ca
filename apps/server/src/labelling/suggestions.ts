/** Shows annotators a scorer's rating of each step, without letting its presence or absence reveal hidden gold. */
import { type AssignmentView, RATINGS, type Random, type Suggestion } from "@stepmark/core";
import {
  type Assignment,
  assignments,
  type Db,
  golds,
  is,
  param,
  prepared,
  type Scorer,
  type Solution,
  samples,
  scores,
  solutions,
  updater,
  visible,
} from "@stepmark/db";
import { and, count, eq, gte, isNotNull, notExists, or, type SQLWrapper } from "drizzle-orm";
import { viewAssignment } from "../store/assignments.ts";
import type { Project } from "../store/projects.ts";
import { listScorers } from "../store/scores.ts";
import { withStepsToRate } from "../store/solution-kinds.ts";

// The cross join keeps SQLite from starting at the scorer's index, which would read all its scores.
function stepScoresOf(db: Db, solutionId: SQLWrapper) {
  return db
    .select({ chances: scores.stepScores, probs: scores.ratingProbs, rationales: scores.rationales })
    .from(samples)
    .crossJoin(scores)
    .where(
      and(
        eq(samples.solutionId, solutionId),
        eq(scores.sampleId, samples.id),
        eq(scores.scorerId, param("scorerId")),
        or(isNotNull(scores.stepScores), isNotNull(scores.ratingProbs)),
        visible(samples),
        visible(scores),
      ),
    );
}
const scored = prepared((db) => stepScoresOf(db, param("id")).orderBy(samples.id).limit(1).prepare());
const unscoredGold = prepared((db) =>
  db
    .select({ n: count() })
    .from(golds)
    .where(
      and(
        eq(golds.projectId, param("projectId")),
        is(golds.use, "gold"),
        is(golds.state, "active"),
        notExists(stepScoresOf(db, golds.solutionId)),
      ),
    )
    .prepare(),
);

function findScorer(db: Db, projectId: number, name: string | null): Scorer | undefined {
  return name ? listScorers(db, projectId).find((each) => each.name === name) : undefined;
}

export function countUnscoredGold(db: Db, { id, settings }: Project): number {
  const scorer = findScorer(db, id, settings["suggestions.scorer"]);
  return (scorer && unscoredGold(db).get({ projectId: id, scorerId: scorer.id })?.n) ?? 0;
}

/** Null while any hidden gold is unscored: a task with suggestions would be known to be real work. */
export function suggestingScorer(db: Db, project: Project): Scorer | null {
  const scorer = findScorer(db, project.id, project.settings["suggestions.scorer"]);
  return scorer && countUnscoredGold(db, project) === 0 ? scorer : null;
}

const NEARBY = 20;
const comingUp = prepared((db) =>
  db
    .select({ id: solutions.id })
    .from(solutions)
    .where(
      and(
        eq(solutions.projectId, param("projectId")),
        isNotNull(solutions.queuePartition),
        eq(solutions.queuePartition, param("queuePartition")),
        gte(solutions.position, param("position")),
        withStepsToRate,
      ),
    )
    .orderBy(solutions.position)
    .limit(NEARBY)
    .prepare(),
);
const saveScorer = updater(assignments, ["suggestedBy"]);

/**
 * Real work has suggestions if it is scored. Gold has them as often as the real work around it: it copies a
 * random one of the next few in the queue. Copying the very next would pair it with the task after it.
 */
export function attachSuggestions(
  db: Db,
  assignment: Assignment,
  scorer: Scorer,
  { id, projectId, queuePartition, position }: Solution,
  random: Random,
): Assignment {
  const near = assignment.kind === "gold" ? comingUp(db).all({ projectId, queuePartition, position }) : [];
  const copied = near[Math.floor(random() * near.length)]?.id ?? id;
  if (!scored(db).get({ id: copied, scorerId: scorer.id })) return assignment;
  saveScorer(db, assignment.id, { suggestedBy: scorer.name });
  return { ...assignment, suggestedBy: scorer.name };
}

function suggestionsFor(db: Db, assignment: Assignment): (Suggestion | null)[] | undefined {
  const scorer = findScorer(db, assignment.projectId, assignment.suggestedBy);
  const score = scorer && scored(db).get({ id: assignment.solutionId, scorerId: scorer.id });
  if (!score) return undefined;
  const probs =
    score.probs ??
    score.chances?.map((right) => (right === null ? null : { 1: right, 0: 0, "-1": 1 - right }));
  return probs?.map((each, step) => {
    if (!each) return null;
    const rating = RATINGS.reduce((best, other) => (each[other] > each[best] ? other : best));
    return { rating, confidence: each[rating], rationale: score.rationales?.[step] ?? null };
  });
}

export function viewWithSuggestions(db: Db, assignment: Assignment): AssignmentView {
  return { ...viewAssignment(db, assignment), suggestions: suggestionsFor(db, assignment) };
}
