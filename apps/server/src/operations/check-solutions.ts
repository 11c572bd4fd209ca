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
import { and, eq, gt, not } from "drizzle-orm";
import { findFit } from "../quality/weights/refit-weights.ts";
import { type DerivedState, deriveSolutionState } from "../queue/derive-solution-state.ts";
import { recomputeSolutionState } from "../queue/recompute-solution-state.ts";
import { awaitsChange } from "../queue/request-changes.ts";
import { loadSolutionFacts } from "../queue/solution-facts.ts";
import { isWeighted } from "../queue/stored-weights.ts";
import type { Project } from "../store/projects.ts";
import { getSolution } from "../store/solutions.ts";
import { differences } from "./differences.ts";
import type { Finding } from "./finding.ts";
import { intactProjects } from "./intact-projects.ts";

// A solution with a change waiting gets its state recomputed when that is carried out.
const page = prepared((db) =>
  db
    .select()
    .from(solutions)
    .where(
      and(
        eq(solutions.projectId, param("projectId")),
        gt(solutions.id, param("after")),
        visible(solutions),
        not(awaitsChange()),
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
export function* checkSolutions(db: Db): Generator<Finding> {
  for (const project of intactProjects(db)) {
    // A refit that is under way, or was cut short, has yet to judge the solutions by its weights.
    const refitting = isWeighted(project) && findFit(db, project.id)?.stamp === null;
    for (const solution of inPages((after) => page(db).all({ projectId: project.id, after }))) {
      const name = `Solution ${solution.id} of ${project.name}`;
      if (!hasSteps(db).get(solution.id)) {
        yield `${name}: its steps are missing.`;
        continue;
      }
      const wrong = !refitting && faultsOf(db, project, solution);
      const { id } = solution;
      if (wrong)
        yield {
          text: `${name}: ${wrong}.`,
          repair: (db) => recomputeSolutionState(db, project, getSolution(db, project.id, id), true),
        };
    }
  }
}

function faultsOf(db: Db, project: Project, solution: Solution): string {
  const { id, queuePartition, position } = solution;
  const facts = loadSolutionFacts(db, project, solution);
  // A path start's state follows its paths only while it is queued.
  if (facts.isPathStart && solution.placement === "pool") return "";
  // Whether a tie waits for an annotator or for review depends on who could work at the time, so either is right.
  const derived = deriveSolutionState(solution, {
    ...facts,
    someoneElseCan: () => solution.state !== "review",
  });
  const stored = { comparisons: comparisonsOf(db).all({ id }), overrules: overrulesOf(db).all({ id }) };
  return differences(
    { ...solution, onOffer: queuePartition !== null && position !== null, ...spell(stored) },
    {
      ...derived.columns,
      onOffer: derived.open,
      ...spell({ ...derived, overrules: derived.overrules ?? stored.overrules }),
    },
  );
}

function spell({
  comparisons,
  overrules,
}: Pick<DerivedState, "comparisons" | "overrules">): Record<
  "comparisons" | "overruled",
  string[] | undefined
> {
  return {
    comparisons: comparisons
      .map(({ annotationId, peer, agreed }) => `${annotationId} ${agreed ? "=" : "≠"} ${peer}`)
      .sort(),
    overruled: overrules?.map(({ annotationId }) => String(annotationId)).sort(),
  };
}
