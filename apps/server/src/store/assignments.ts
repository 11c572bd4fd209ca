import { type AssignmentView, type Draft, UserError } from "@stepmark/core";
import {
  type Assignment,
  annotations,
  assignments,
  type Db,
  param,
  prepared,
  revisions,
  type User,
  updater,
  write,
} from "@stepmark/db";
import { eq, getTableColumns } from "drizzle-orm";
import { suggestionsFor } from "../labelling/suggestions.ts";
import { renewLeases } from "../queue/leases.ts";
import { type LabelledAnnotation, newestRevision } from "../queue/solution-facts.ts";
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

export function viewAssignment(db: Db, assignment: Assignment): AssignmentView {
  const { publicId: id, solutionId, kind, draft } = assignment;
  const suggestions = suggestionsFor(db, assignment);
  return { id, ...loadTask(db, solutionId), stage: kind === "gold" ? "work" : kind, draft, suggestions };
}

const storeDraft = updater(assignments, ["draft"]);

export function saveDraft(db: Db, user: User, publicId: string, draft: Draft): void {
  write(db, () => {
    const assignment = getOwnAssignment(db, user, publicId);
    renewLeases(db, user.id);
    if (assignment.state !== "submitted" && draft.savedAt >= (assignment.draft?.savedAt ?? 0))
      storeDraft(db, assignment.id, { draft });
  });
}
