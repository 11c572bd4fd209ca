import { type AnnotationRecord, type Labels, momentOf } from "@stepmark/core";
import { annotations, contests, param, prepared, revisions, type Solution } from "@stepmark/db";
import { eq, sql } from "drizzle-orm";
import { annotationHash } from "../store/identity.ts";
import { storeAnnotation } from "../store/store-annotation.ts";
import { type ImportRun, note } from "./import-run.ts";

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

const ratingsOf = ({ labels }: { labels: Labels }): string => labels.steps.map((step) => step.rating).join();

/** Stores those of a record's annotations that are new, and returns them. */
export function storeAnnotations(
  run: ImportRun,
  solution: Solution,
  isNew: boolean,
  records: AnnotationRecord[],
): AnnotationRecord[] {
  const { db, origin } = run;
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
    // Without timestamps these are rarely second thoughts: more often a repeated record, or another mapping.
    const contradicts = (each: (typeof stored)[number]): boolean =>
      each.labeler === record.labeler && ratingsOf(each) !== ratingsOf(record);
    if (record.timestamp === null && stored.some(contradicts)) note(run, "otherLabels");
    const { labeler, kind, generation, standing, tieBreak, unchecked, guidelinesVersion } = record;
    const annotationId = storeAnnotation(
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
    if (record.contest)
      db.insert(contests)
        .values({ annotationId, solutionId: solution.id, note: record.contest, createdAt: Date.now() })
        .run();
    return true;
  });
}
