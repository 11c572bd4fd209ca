import type { QualityReport, SolutionDetail } from "@stepmark/core";
import { type Db, labelerWeights, type Solution } from "@stepmark/db";
import { decideSolution } from "@stepmark/quality";
import { eq } from "drizzle-orm";
import { loadSolutionFacts } from "../../queue/solution-facts.ts";
import { isWeighted, loadWeights } from "../../queue/stored-weights.ts";
import { hasVerdict } from "../../store/annotations.ts";
import type { Project } from "../../store/projects.ts";
import { labelerNames } from "../../store/users.ts";
import { findFit } from "./refit-weights.ts";

/** Each measured labeler's weight and what it rests on, lightest first. Null under majority consensus. */
export function describeWeights(db: Db, project: Project): QualityReport["weights"] {
  if (!isWeighted(project)) return null;
  const nameOf = labelerNames(db);
  const rows = db.select().from(labelerWeights).where(eq(labelerWeights.projectId, project.id)).all();
  return {
    fittedAt: findFit(db, project.id)?.fittedAt ?? null,
    labelers: rows
      .map(({ labeler, weight: { accuracy, evidence } }) => ({ name: nameOf(labeler), accuracy, evidence }))
      .sort((a, b) => a.accuracy - b.accuracy),
  };
}

/** Why the annotators' verdict on a solution leads: how likely it is, and how reliable each voter is. */
export function explainWeighing(db: Db, project: Project, solution: Solution): SolutionDetail["weighing"] {
  const facts = loadSolutionFacts(db, project, solution);
  const { confidence } = decideSolution(facts);
  if (confidence === undefined) return null;
  const nameOf = labelerNames(db);
  const votes = facts.work.filter((each) => !each.held).filter(hasVerdict);
  const weights = loadWeights(
    db,
    project.id,
    votes.map(({ labeler }) => labeler),
  );
  return {
    confidence,
    votes: votes.map(({ labeler, firstError }) => ({
      name: nameOf(labeler),
      firstError,
      accuracy: weights.of(labeler)?.accuracy ?? null,
    })),
  };
}
