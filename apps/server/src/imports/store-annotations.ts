import { type AnnotationRecord, firstErrorOf, momentOf } from "@stepmark/core";
import { contests, type Solution } from "@stepmark/db";
import { FILE_LABELERS } from "@stepmark/formats";
import { annotationHash } from "../store/identity.ts";
import { storeAnnotation } from "../store/store-annotation.ts";
import { type ImportRun, note } from "./import-run.ts";
import {
  isAlreadyStored,
  type StoredRevision,
  sameRatings,
  storedRevisions,
} from "./recognise-annotation.ts";

/** Stores those of a record's annotations that are new, and returns them. */
export function storeAnnotations(
  run: ImportRun,
  solution: Solution,
  isNew: boolean,
  records: AnnotationRecord[],
): AnnotationRecord[] {
  const { db, origin } = run;
  const stored = isNew || records.length === 0 ? [] : storedRevisions(db, solution.id);
  return records.filter((record) => {
    const hash = annotationHash(record);
    if (isAlreadyStored(record, hash, stored)) return false;
    // Without timestamps these are rarely second thoughts: more often a repeated record, or another mapping.
    const contradicts = (each: StoredRevision): boolean =>
      each.labeler === record.labeler && !sameRatings(each.labels, record.labels);
    if (record.timestamp === null && stored.some(contradicts)) note(run, "otherLabels");
    const agrees = (each: StoredRevision): boolean =>
      each.labeler !== record.labeler && firstErrorOf(each.labels) === firstErrorOf(record.labels);
    const isNameless = [FILE_LABELERS.trl, FILE_LABELERS.processBench].includes(record.labeler);
    if (isNameless && record.kind !== "model" && stored.some(agrees)) note(run, "sameFirstError");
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
