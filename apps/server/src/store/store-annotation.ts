import { firstErrorOf, type JsonObject, type Labels, type Rating, toTimestamp } from "@stepmark/core";
import { type Annotation, annotations, type Db, inserter, projects, revisions, updater } from "@stepmark/db";
import { eq, sql } from "drizzle-orm";

export interface NewRevision {
  labels: Labels;
  activeMs: number | null;
  guidelinesVersion: number | null;
  submissionId?: string;
  /** An imported revision keeps its own. */
  timestamp?: string | null;
  source?: JsonObject | null;
}

type Required = "projectId" | "solutionId" | "labeler" | "kind" | "round" | "generation";
type Summary = Pick<Annotation, "revision" | "finishReason" | "firstError" | "activeMs" | "ratingBits">;
type NewAnnotation = Pick<Annotation, Required> & Partial<Omit<Annotation, "id" | Required | keyof Summary>>;

const insertAnnotation = inserter(annotations);
const insertRevision = inserter(revisions);
const saveSummary = updater(annotations, [
  "revision",
  "finishReason",
  "firstError",
  "activeMs",
  "ratingBits",
  "standing",
]);

export function bitOf(rating: Rating | null): number {
  return rating === null ? 0 : 1 << (rating + 1);
}

export function summaryOf(
  { labels, activeMs }: Pick<NewRevision, "labels" | "activeMs">,
  revision: number,
): Summary {
  const ratingBits = labels.steps.reduce((bits, { rating }) => bits | bitOf(rating), 0);
  return {
    revision,
    finishReason: labels.finishReason,
    firstError: firstErrorOf(labels),
    activeMs,
    ratingBits,
  };
}

function appendRevision(db: Db, annotationId: number, number: number, revision: NewRevision): void {
  const { labels, activeMs, guidelinesVersion, submissionId = null, timestamp, source = null } = revision;
  insertRevision(db, {
    annotationId,
    number,
    labels,
    activeMs,
    guidelinesVersion,
    submissionId,
    source,
    timestamp: timestamp ?? toTimestamp(Date.now()),
  });
}

/** Stores an annotation with its newest revision, after any earlier ones that a file brought. Returns its id. */
export function storeAnnotation(
  db: Db,
  values: NewAnnotation,
  newest: NewRevision,
  earlier: NewRevision[] = [],
): number {
  const id = insertAnnotation(db, {
    importId: null,
    assignmentId: null,
    userId: null,
    standing: "counted",
    tieBreak: false,
    unchecked: false,
    tooFast: false,
    suggestedBy: null,
    hash: null,
    verdictShownAt: null,
    createdAt: Date.now(),
    ...values,
    ...summaryOf(newest, earlier.length + 1),
  });
  for (const [index, revision] of [...earlier, newest].entries()) appendRevision(db, id, index + 1, revision);
  return id;
}

export function addRevision(db: Db, annotation: Annotation, revision: NewRevision): void {
  appendRevision(db, annotation.id, annotation.revision + 1, revision);
  db.update(projects)
    .set({ correctionCount: sql`${projects.correctionCount} + 1` })
    .where(eq(projects.id, annotation.projectId))
    .run();
  saveSummary(db, annotation.id, {
    ...summaryOf(revision, annotation.revision + 1),
    standing: annotation.standing,
  });
}
