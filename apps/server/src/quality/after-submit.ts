import type { Labels } from "@stepmark/core";
import type { Assignment, Db } from "@stepmark/db";
import { recomputeSolutionState } from "../queue/recompute-solution-state.ts";
import type { NamedMember } from "../store/members.ts";
import type { Project } from "../store/projects.ts";
import { getSolution } from "../store/solutions.ts";
import { releaseGoldFeedback } from "./feedback/release-gold-feedback.ts";
import { recordGoldAnswer } from "./gold/record-gold-answer.ts";
import { checkAgainstPeers } from "./pausing/check-against-peers.ts";
import { recordSpotCheck } from "./review/spot-checks.ts";

/**
 * All that follows from a stored submission: the solution's state, grades on gold, exam results, warnings and pauses.
 * Only the first answer to gold is graded, so a correction to one changes nothing else.
 */
export function afterSubmit(
  db: Db,
  project: Project,
  member: NamedMember,
  assignment: Assignment,
  { id, labels, isCorrection }: { id: number; labels: Labels; isCorrection: boolean },
): void {
  const { kind, solutionId } = assignment;
  const solution = getSolution(db, project.id, solutionId);
  if (kind === "spot-check") recordSpotCheck(db, project, solution, { id, labeler: member.labeler, labels });
  else if (isCorrection) recomputeSolutionState(db, project, solution);
  else if (kind !== "work") recordGoldAnswer(db, project, member, assignment, id, labels);
  else {
    if (recomputeSolutionState(db, project, solution).columns.disagreed)
      checkAgainstPeers(db, project, { id, solutionId, labeler: member.labeler });
    releaseGoldFeedback(db, project, member);
  }
}
