import { UserError } from "@stepmark/core";
import { type Assignment, contests, type Db, write } from "@stepmark/db";
import { recomputeSolutionState } from "../../queue/recompute-solution-state.ts";
import { logChange } from "../../store/audit-log.ts";
import type { NamedMember } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { getSolution } from "../../store/solutions.ts";
import { readFeedback } from "./read-feedback.ts";

/** Real work goes back to review. Gold is listed on the Gold page, since only an admin may change it. */
export function contestVerdict(
  db: Db,
  project: Project,
  member: NamedMember,
  assignment: Assignment,
  note: string,
): void {
  write(db, () => {
    const { annotation, verdict: contested } = readFeedback(db, project, member, assignment);
    const { id: annotationId, solutionId, userId } = annotation;
    const added = db
      .insert(contests)
      .values({ annotationId, solutionId, userId, note, contested, createdAt: Date.now() })
      .onConflictDoNothing()
      .run();
    if (added.changes === 0)
      throw new UserError("contested-already", "You have contested this verdict already.", 409);
    recomputeSolutionState(db, project, getSolution(db, project.id, solutionId));
    logChange(db, project.id, member.name, "review", `Contested the verdict on solution ${solutionId}.`, {
      note,
    });
  });
}
