import type { LabelerWeight } from "@stepmark/core";
import { type Db, labelerWeights, param, prepared, type Solution, weightFits } from "@stepmark/db";
import { type SolutionFacts, UNMEASURED, type Weights } from "@stepmark/quality";
import { and, eq } from "drizzle-orm";
import type { Project } from "../store/projects.ts";

const crowdOf = prepared((db) =>
  db
    .select({ crowd: weightFits.crowd })
    .from(weightFits)
    .where(eq(weightFits.projectId, param("projectId")))
    .prepare(),
);

const weightOf = prepared((db) =>
  db
    .select({ weight: labelerWeights.weight })
    .from(labelerWeights)
    .where(
      and(eq(labelerWeights.projectId, param("projectId")), eq(labelerWeights.labeler, param("labeler"))),
    )
    .prepare(),
);

export function isWeighted(project: Project): boolean {
  return project.settings.consensus === "weighted";
}

/** The stored weights of some labelers. It reads only theirs, so its cost does not grow with the project. */
export function loadWeights(db: Db, projectId: number, labelers: readonly string[]): Weights<LabelerWeight> {
  const found = new Map(
    labelers.map((labeler) => [labeler, weightOf(db).get({ projectId, labeler })?.weight]),
  );
  return { crowd: crowdOf(db).get({ projectId })?.crowd ?? UNMEASURED, of: (labeler) => found.get(labeler) };
}

/** What `decideSolution` needs to weigh the votes on a solution, where the project does so. */
export function loadWeighing(
  db: Db,
  project: Project,
  { stepCount }: Solution,
  voters: readonly { labeler: string }[],
): SolutionFacts["weighing"] {
  if (!isWeighted(project) || voters.length === 0) return undefined;
  return {
    stepCount,
    weights: loadWeights(
      db,
      project.id,
      voters.map(({ labeler }) => labeler),
    ),
  };
}
