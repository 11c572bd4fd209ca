import type { Labels } from "@stepmark/core";
import { type Annotation, annotations, revisions } from "@stepmark/db";
import type { Vote } from "@stepmark/quality";
import { and, eq, type SQL } from "drizzle-orm";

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
