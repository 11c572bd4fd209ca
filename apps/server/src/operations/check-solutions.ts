import {
  comparisons,
  type Db,
  inPages,
  overrules,
  param,
  prepared,
  type Solution,
  solutions,
  visible,
} from "@stepmark/db";
import { decideSolution, type SolutionDecision, sameVerdict } from "@stepmark/quality";
import { and, eq, gt, sql } from "drizzle-orm";
import { hasVerdict, loadSituation, type StoredSituation } from "../queue/solution-facts.ts";
import type { Project } from "../store/projects.ts";
import { differences } from "./differences.ts";
import { wholeProjects } from "./intact-projects.ts";

// A solution with a change waiting is settled again when that is carried out.
const page = prepared((db) =>
  db
    .select()
    .from(solutions)
    .where(
      and(
        eq(solutions.projectId, param("projectId")),
        gt(solutions.id, param("after")),
        visible(solutions),
        sql`not exists (select 1 from pending_changes c where c.solution_id = solutions.id)`,
      ),
    )
    .orderBy(solutions.id)
    .limit(500)
    .prepare(),
);
const comparisonsOf = prepared((db) =>
  db
    .select()
    .from(comparisons)
    .where(eq(comparisons.solutionId, param("id")))
    .prepare(),
);
const overrulesOf = prepared((db) =>
  db
    .select()
    .from(overrules)
    .where(eq(overrules.solutionId, param("id")))
    .prepare(),
);
const hasSteps = prepared((db) => db.$client.prepare("select 1 from solution_steps where solution_id = ?"));

/** What is stored about each solution is what its annotations, leases and settings give. */
export function* checkSolutions(db: Db): Generator<string> {
  for (const project of wholeProjects(db)) {
    for (const solution of inPages((after) => page(db).all({ projectId: project.id, after }))) {
      const wrong = hasSteps(db).get(solution.id) ? faultsOf(db, project, solution) : "its steps are missing";
      if (wrong) yield `Solution ${solution.id} of ${project.name}: ${wrong}.`;
    }
  }
}

function faultsOf(db: Db, project: Project, solution: Solution): string {
  const situation = loadSituation(db, project, solution);
  // A problem follows its paths only while it is queued.
  if (situation.isProblem && solution.placement === "pool") return "";
  // Whether a tie waits for an annotator or for review hangs on who was there at the time, so either is right.
  const outcome = decideSolution({ ...situation, someoneElseCan: () => solution.state !== "review" });
  const { id, lane, position } = solution;
  const stored = {
    ...solution,
    onOffer: lane !== null && position !== null,
    comparisons: comparisonsOf(db)
      .all({ id })
      .map(({ annotationId, peer, agreed }) => `${annotationId} ${agreed ? "=" : "≠"} ${peer}`)
      .sort(),
    overruled: overrulesOf(db)
      .all({ id })
      .map(({ annotationId }) => String(annotationId))
      .sort(),
  };
  return differences(stored, {
    state: outcome.state,
    firstError: outcome.consensus?.firstError ?? null,
    disagreed: outcome.disagreed,
    reviewReason: outcome.reviewReason,
    onOffer: outcome.open,
    comparisons: situation.isProblem ? [] : expectedComparisons(situation),
    overruled: situation.isProblem ? [] : expectedOverrules(situation, outcome),
  });
}

function expectedComparisons({ work, placement }: StoredSituation): string[] {
  const votes = placement === "withdrawn" ? [] : work.filter((each) => hasVerdict(each) && !each.tieBreak);
  return votes
    .filter((own) => own.userId !== null)
    .flatMap((own) =>
      votes
        .filter((peer) => peer !== own && !peer.held)
        .map((peer) => `${own.id} ${own.firstError === peer.firstError ? "=" : "≠"} ${peer.labeler}`),
    )
    .sort();
}

function expectedOverrules({ work, protocol }: StoredSituation, { consensus }: SolutionDecision): string[] {
  return work
    .filter(hasVerdict)
    .filter((vote) => consensus && vote.userId !== null && !sameVerdict(protocol, vote, consensus))
    .map(({ id }) => String(id))
    .sort();
}
