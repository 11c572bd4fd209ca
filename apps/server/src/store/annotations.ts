import type { Labels } from "@stepmark/core";
import { type Annotation, annotations, type Db, is, revisions, visible } from "@stepmark/db";
import type { Vote } from "@stepmark/quality";
import { and, desc, eq, type SQL } from "drizzle-orm";

export type LabelledAnnotation = Annotation & { labels: Labels };

/** Joins an annotation to its newest revision. */
export const newestRevision: SQL | undefined = and(
  eq(revisions.annotationId, annotations.id),
  eq(revisions.number, annotations.revision),
);

export function hasVerdict<T extends { firstError: number | null }>(
  each: T,
): each is T & Pick<Vote, "firstError"> {
  return each.firstError !== null;
}

/** Each labeler's newest, from annotations in the order stored. */
export function newestByLabeler<T extends { labeler: string }>(all: readonly T[]): T[] {
  return [...new Map(all.map((each) => [each.labeler, each])).values()];
}

/** The newest decision of a reviewer on a solution, in any round. */
export function newestReview(db: Db, solutionId: number): Annotation | undefined {
  return db
    .select()
    .from(annotations)
    .where(and(eq(annotations.solutionId, solutionId), is(annotations.kind, "review"), visible(annotations)))
    .orderBy(desc(annotations.id))
    .get();
}
