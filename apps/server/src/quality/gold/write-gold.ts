import { describeAccepted, type GoldVerdict, type NewGold, UserError } from "@stepmark/core";
import { type Db, write } from "@stepmark/db";
import { checkGoldVerdict } from "@stepmark/quality";
import { changeSolution } from "../../queue/change-solution.ts";
import { logChange } from "../../store/audit-log.ts";
import type { Project } from "../../store/projects.ts";
import { getSolution, loadTask } from "../../store/solutions.ts";
import { addSolution } from "./add-solution.ts";

export function assertFits(db: Db, solutionId: number, verdict: GoldVerdict): void {
  const fault = checkGoldVerdict(verdict, loadTask(db, solutionId).steps);
  if (fault) throw new UserError("bad-verdict", `Nobody could agree with this verdict: ${fault}.`, 422);
}

/** Makes gold of a stored solution or of a new one. Returns the solution's id. */
export function writeGold(
  db: Db,
  actor: string,
  project: Project,
  { solution: given, verdict, use }: NewGold,
): number {
  return write(db, () => {
    const solution = getSolution(
      db,
      project.id,
      typeof given === "number" ? given : addSolution(db, project, given),
    );
    if (solution.placement === "gold")
      throw new UserError(
        "gold-already",
        `This solution is gold already, as question ${solution.id}. Edit that instead.`,
        409,
      );
    assertFits(db, solution.id, verdict);
    changeSolution(db, project, solution, { gold: { ...verdict, use } });
    logChange(
      db,
      project.id,
      actor,
      "gold",
      `Wrote gold ${solution.id} (${use}): ${describeAccepted(verdict.firstErrors)}.`,
      { after: verdict },
    );
    return solution.id;
  });
}
