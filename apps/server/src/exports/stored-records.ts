/** Rebuilds the records that writers take from the stored model. */

import type { AnnotationRecord, SampleRecord, ScoreRecord, SolutionRecord } from "@stepmark/core";
import {
  type Annotation,
  annotations,
  contests,
  type Db,
  heldOutProblems,
  param,
  prepared,
  problems,
  revisions,
  type Solution,
  samples,
  scorers,
  scores,
  selections,
  solutionSteps,
  visible,
} from "@stepmark/db";
import { and, eq, getTableColumns, isNull, ne } from "drizzle-orm";
import { findGold } from "../store/golds.ts";
import { deletedName } from "../store/scores.ts";

const textOf = prepared((db) =>
  db
    .select({
      problem: problems.text,
      expectedAnswer: problems.expectedAnswer,
      referenceSolution: problems.referenceSolution,
      images: problems.images,
      steps: solutionSteps.steps,
      tools: solutionSteps.tools,
      patch: solutionSteps.patch,
    })
    .from(problems)
    .innerJoin(solutionSteps, eq(solutionSteps.solutionId, param("id")))
    .where(eq(problems.id, param("problemId")))
    .prepare(),
);
const samplesOf = prepared((db) =>
  db
    .select()
    .from(samples)
    .where(and(eq(samples.solutionId, param("id")), visible(samples)))
    .orderBy(samples.id)
    .prepare(),
);
const annotationsOf = prepared((db) =>
  db
    .select()
    .from(annotations)
    .where(and(eq(annotations.solutionId, param("id")), visible(annotations)))
    .orderBy(annotations.id)
    .prepare(),
);
const revisionsOf = prepared((db) =>
  db
    .select()
    .from(revisions)
    .where(eq(revisions.annotationId, param("id")))
    .orderBy(revisions.number)
    .prepare(),
);

const { id: _id, scorerId, sampleId, importId: _importId, ...scoreValues } = getTableColumns(scores);
const scoresOf = prepared((db) =>
  db
    .select({ scorer: scorers.name, kind: scorers.kind, ...scoreValues })
    .from(scores)
    .innerJoin(scorers, eq(scorers.id, scorerId))
    .where(and(eq(sampleId, param("id")), ne(scorers.name, deletedName), visible(scores)))
    .orderBy(scorers.name)
    .prepare(),
);
const selectionOf = prepared((db) =>
  db
    .select({ score: selections.score })
    .from(selections)
    .where(eq(selections.solutionId, param("id")))
    .prepare(),
);
const heldOutMark = prepared((db) =>
  db
    .select()
    .from(heldOutProblems)
    .where(eq(heldOutProblems.problemId, param("problemId")))
    .prepare(),
);

const contestsOf = prepared((db) =>
  db
    .select()
    .from(contests)
    .where(and(eq(contests.solutionId, param("id")), isNull(contests.answeredAt)))
    .prepare(),
);

/** The notes of the contests that await a reviewer, by annotation. Those of gold are for this project's admin. */
export function openContests(db: Db, { id, placement }: Solution): Map<number, string> {
  const open = placement === "gold" ? [] : contestsOf(db).all({ id });
  return new Map(open.map(({ annotationId, note }) => [annotationId, note]));
}

export function isHeldOut(db: Db, problemId: number): boolean {
  return heldOutMark(db).get({ problemId }) !== undefined;
}

export function toSampleRecord({
  key,
  answer,
  isCorrect,
  verifierScore,
  metadata,
  expectedAnswer,
  extra,
}: typeof samples.$inferSelect): SampleRecord {
  return {
    id: key,
    answer,
    isCorrect,
    verifierScore,
    metadata,
    ...(expectedAnswer !== null && { expectedAnswer }),
    ...(extra && { extra }),
  };
}

/** A solution without its annotations. Only the `stepmark` format has a place for scores. */
export function solutionRecord(db: Db, solution: Solution, withScores = false): SolutionRecord {
  const { id, problemId, generation } = solution;
  const text = textOf(db).get({ id, problemId });
  const stored = samplesOf(db).all({ id });
  const [first, ...more] = stored.map((sample): SampleRecord => {
    const scores: ScoreRecord[] = withScores ? scoresOf(db).all({ id: sample.id }) : [];
    return {
      ...toSampleRecord(sample),
      isCorrect: sample.isCorrect ?? solution.isCorrect,
      ...(scores.length > 0 && { scores }),
    };
  });
  if (!text || !first) throw new Error(`Solution ${id} has lost its text or its sample.`);
  first.verifierScore = selectionOf(db).get({ id })?.score ?? first.verifierScore;
  const gold = solution.placement === "gold" ? findGold(db, id) : undefined;
  const verdict = gold
    ? gold.state === "retired"
      ? null
      : { ...gold.verdict, use: gold.use }
    : stored.find((sample) => sample.gold)?.gold;
  const { images, tools, patch, ...plain } = text;
  return {
    ...plain,
    ...(images && { images }),
    ...(tools && { tools }),
    ...(patch && { patch }),
    samples: [first, ...more],
    generation,
    annotations: [],
    ...(verdict && { gold: verdict }),
  };
}

export function storedAnnotations(db: Db, solution: Solution): Annotation[] {
  return annotationsOf(db).all({ id: solution.id });
}

export function annotationRecord(db: Db, annotation: Annotation, solution: Solution): AnnotationRecord {
  const all = revisionsOf(db).all({ id: annotation.id });
  const newest = all.pop();
  if (!newest) throw new Error(`Annotation ${annotation.id} has lost its revisions.`);
  const { labeler, kind, generation, standing, tieBreak, unchecked, suggestedBy } = annotation;
  const { labels, timestamp, activeMs, guidelinesVersion, source } = newest;
  return {
    labeler,
    kind,
    generation,
    standing,
    tieBreak,
    unchecked,
    ...(suggestedBy !== null && { suggestedBy }),
    superseded: annotation.round !== solution.round,
    labels,
    timestamp,
    activeMs,
    guidelinesVersion,
    source,
    earlierRevisions: all.map(({ labels, timestamp, activeMs }) => ({ labels, timestamp, activeMs })),
  };
}
