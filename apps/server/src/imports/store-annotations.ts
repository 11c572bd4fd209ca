import { type AnnotationRecord, momentOf } from "@stepmark/core";
import { annotations, type Db, param, prepared, revisions, type Solution } from "@stepmark/db";
import { eq, sql } from "drizzle-orm";
import type { Origin } from "../queue/store-solution.ts";
import { annotationHash } from "../store/identity.ts";
import { storeAnnotation } from "../store/store-annotation.ts";

const ofSolution = prepared((db) =>
  db
    .select({
      hash: annotations.hash,
      labeler: annotations.labeler,
      timestamp: revisions.timestamp,
      format: sql<string | null>`${revisions.source} ->> 'format'`,
    })
    .from(annotations)
    .innerJoin(revisions, eq(revisions.annotationId, annotations.id))
    .where(eq(annotations.solutionId, param("id")))
    .prepare(),
);

/** Stores those of a record's annotations that are new, and returns them. */
export function storeAnnotations(
  db: Db,
  origin: Origin,
  solution: Solution,
  isNew: boolean,
  records: AnnotationRecord[],
): AnnotationRecord[] {
  const stored = isNew || records.length === 0 ? [] : ofSolution(db).all({ id: solution.id });
  return records.filter((record) => {
    const hash = annotationHash(record);
    // Stepmark's own export of a stored annotation has its labeler and timestamp, in whatever format.
    // PRM800K's own records come back byte for byte, so two imported ones are the same only if all is.
    const known = stored.some(
      (each) =>
        each.hash?.equals(hash) ||
        (each.labeler === record.labeler &&
          each.timestamp === record.timestamp &&
          !(each.hash && each.format === "prm800k" && record.source?.format === "prm800k")),
    );
    if (known) return false;
    const { labeler, kind, generation, standing, tieBreak, unchecked, guidelinesVersion } = record;
    storeAnnotation(
      db,
      {
        projectId: origin.projectId,
        importId: origin.importId,
        solutionId: solution.id,
        labeler,
        kind,
        generation,
        standing,
        tieBreak,
        unchecked,
        suggestedBy: record.suggestedBy ?? null,
        hash,
        round: record.superseded ? 0 : solution.round,
        createdAt: momentOf(record.timestamp) ?? Date.now(),
      },
      record,
      record.earlierRevisions.map((revision) => ({ ...revision, guidelinesVersion })),
    );
    return true;
  });
}
