import { type AnnotationRecord, firstErrorOf } from "@stepmark/core";
import type { Solution } from "@stepmark/db";
import { decideSolution } from "@stepmark/quality";
import type { Project } from "../store/projects.ts";

/**
 * Settles the commonest case in its row before that is stored: a new solution that comes with one plain
 * annotation, and asks for no more. Returns false for any other, which is settled once the import is published.
 */
export function settleLabelled(
  project: Project,
  solution: Solution,
  [only, ...more]: AnnotationRecord[],
): boolean {
  const plain = only?.kind === "work" && only.standing === "counted" && !only.superseded && more.length === 0;
  if (!plain || solution.placement !== "pool" || project.protocol === "branching") return false;
  const { state, consensus, reviewReason } = decideSolution({
    protocol: project.protocol,
    settings: project.settings,
    placement: solution.placement,
    draw: solution.draw,
    answerIsWrong: solution.isCorrect === false,
    work: [
      { labeler: only.labeler, labels: only.labels, firstError: firstErrorOf(only.labels), held: false },
    ],
    review: null,
    spotChecks: [],
    contested: false,
    leases: 0,
    someoneElseCan: () => false,
  });
  Object.assign(solution, { state, reviewReason, firstError: consensus?.firstError ?? null });
  return true;
}
