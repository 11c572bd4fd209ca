/** Tells whether an annotation in a file is one that its solution has already. */
import { type AnnotationRecord, CONSENSUS_LABELER, type Labels } from "@stepmark/core";
import { annotations, type Db, param, prepared, revisions } from "@stepmark/db";
import { eq, sql } from "drizzle-orm";

export interface StoredRevision {
  /** Null unless its annotation was imported. */
  hash: Buffer | null;
  labeler: string;
  timestamp: string;
  labels: Labels;
  format: string | null;
}

const ofSolution = prepared((db) =>
  db
    .select({
      hash: annotations.hash,
      labeler: annotations.labeler,
      timestamp: revisions.timestamp,
      labels: revisions.labels,
      format: sql<string | null>`${revisions.source} ->> 'format'`,
    })
    .from(annotations)
    .innerJoin(revisions, eq(revisions.annotationId, annotations.id))
    .where(eq(annotations.solutionId, param("id")))
    .prepare(),
);

export function storedRevisions(db: Db, solutionId: number): StoredRevision[] {
  return ofSolution(db).all({ id: solutionId });
}

/** Unrated steps at the end make no difference. */
export function sameRatings(a: Labels, b: Labels): boolean {
  const longer = a.steps.length > b.steps.length ? a : b;
  return longer.steps.every((_, at) => (a.steps[at]?.rating ?? null) === (b.steps[at]?.rating ?? null));
}

export function isAlreadyStored(record: AnnotationRecord, hash: Buffer, stored: StoredRevision[]): boolean {
  return (
    stored.some((each) => each.hash?.equals(hash) || isExportOf(record, each)) || isMajorityOf(record, stored)
  );
}

/** Stepmark's own export of an annotation has its labeler and, in every format but `messages`, its timestamp. */
function isExportOf(
  { labeler, timestamp, labels, source }: AnnotationRecord,
  stored: StoredRevision,
): boolean {
  if (labeler !== stored.labeler) return false;
  if (source?.format === "messages")
    return labels.finishReason === stored.labels.finishReason && sameRatings(labels, stored.labels);
  // PRM800K's own records come back byte for byte, so two imported ones are the same only if all is.
  if (stored.hash && stored.format === "prm800k" && source?.format === "prm800k") return false;
  return timestamp === stored.timestamp;
}

/** A training export merges a majority into one annotation, with its last vote's timestamp. Beside them it would count them twice. */
function isMajorityOf({ labeler, timestamp, source }: AnnotationRecord, stored: StoredRevision[]): boolean {
  if (labeler !== CONSENSUS_LABELER) return false;
  const votes = stored.filter((each) => each.labeler !== CONSENSUS_LABELER);
  if (new Set(votes.map((vote) => vote.labeler)).size < 2) return false;
  return source?.format === "messages" || votes.some((vote) => vote.timestamp === timestamp);
}
