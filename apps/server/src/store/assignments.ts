import { type AssignmentView, UserError } from "@stepmark/core";
import {
  type Assignment,
  annotations,
  assignments,
  type Db,
  param,
  prepared,
  revisions,
  type User,
} from "@stepmark/db";
import { eq, getTableColumns } from "drizzle-orm";
import { type LabelledAnnotation, newestRevision } from "./annotations.ts";
import { memberFor } from "./members.ts";
import { loadTask } from "./solutions.ts";

const byPublicId = prepared((db) =>
  db
    .select()
    .from(assignments)
    .where(eq(assignments.publicId, param("id")))
    .prepare(),
);

/** Someone else's assignment gets the same answer as one that does not exist. */
export function getOwnAssignment(db: Db, user: User, publicId: string): Assignment {
  const assignment = byPublicId(db).get({ id: publicId });
  if (assignment?.userId !== user.id)
    throw new UserError("not-found", "You have no assignment with this id.", 404);
  memberFor(db, assignment.projectId, user);
  return assignment;
}

const byAssignment = prepared((db) =>
  db
    .select({ ...getTableColumns(annotations), labels: revisions.labels })
    .from(annotations)
    .innerJoin(revisions, newestRevision)
    .where(eq(annotations.assignmentId, param("id")))
    .prepare(),
);

export function annotationOf(db: Db, assignment: Assignment): LabelledAnnotation | undefined {
  return assignment.state === "submitted" ? byAssignment(db).get({ id: assignment.id }) : undefined;
}

/** An assignment as its annotator sees it. Hidden gold looks like real work. */
export function viewAssignment(
  db: Db,
  { publicId: id, solutionId, kind, draft }: Assignment,
): AssignmentView {
  return {
    id,
    ...loadTask(db, solutionId, { assignment: id }),
    stage: kind === "gold" ? "work" : kind,
    draft,
  };
}
