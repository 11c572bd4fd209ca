import type { SelectionMethod, SelectionOptions, SelectionResult } from "@stepmark/core";
import { type Db, withSnapshot } from "@stepmark/db";
import { sql } from "drizzle-orm";
import { withImportLock } from "../imports/import-lock.ts";
import { applyAllChanges } from "../queue/apply-changes.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import { getScorer } from "../store/scores.ts";
import { problemExcerpt } from "../store/solutions.ts";
import { chooseSolutions } from "./choose-solutions.ts";
import { describeMetadata } from "./metadata-filter.ts";
import { nextGeneration, queueGeneration } from "./queue-generation.ts";

const PREVIEWED = 20;
const METHOD_NAMES: Record<SelectionMethod, string> = {
  convincing: "convincing wrong answers",
  uniform: "uniform",
  disagreement: "scorer and labels disagree",
  "least-sure": "scorer is least sure",
  "held-out": "uniform from held-out problems",
};

export function excerptOf(db: Db, solutionId: number): string {
  return (
    db.get<{ text: string | null }>(sql`select ${problemExcerpt(sql`${solutionId}`)} as text`).text ?? ""
  );
}

/** Selections wait for each other and for imports, so a second one takes the best that the first has left. */
export function selectGeneration(
  db: Db,
  project: Project,
  options: SelectionOptions,
  job: JobContext,
): Promise<SelectionResult> {
  const { method, dryRun, perProblem, metadata } = options;
  return withImportLock(db, project.id, job, async () => {
    const scorer = options.scorer === undefined ? undefined : getScorer(db, project.id, options.scorer);
    const { chosen, candidates } = await withSnapshot(db, (snapshot) =>
      chooseSolutions(snapshot, project.id, scorer, options, job),
    );
    const queued = dryRun
      ? { generation: chosen.length > 0 ? nextGeneration(db, project.id) : null, solutions: chosen.length }
      : queueGeneration(db, project, job.actor, {
          ids: chosen.map(({ id }) => id),
          method: [
            METHOD_NAMES[method],
            perProblem && "per problem",
            metadata && `where ${describeMetadata(metadata)}`,
          ]
            .filter(Boolean)
            .join(", "),
          scorer,
          scores: new Map(chosen.map(({ id, verifierScore }) => [id, verifierScore])),
          relabel: method === "disagreement",
          heldOut: method === "held-out",
        });
    // It is too late to cancel, so this reports no progress.
    await applyAllChanges(db);
    return {
      ...queued,
      dryRun,
      candidates,
      problems: new Set(chosen.map(({ problemId }) => problemId)).size,
      wrongAnswers: chosen.filter(({ isCorrect }) => isCorrect === false).length,
      preview: chosen.slice(0, PREVIEWED).map(({ id, verifierScore: score, isCorrect }) => ({
        id,
        problem: excerptOf(db, id),
        score,
        isCorrect,
      })),
    };
  });
}
