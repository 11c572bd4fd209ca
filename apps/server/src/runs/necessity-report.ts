import { type NecessityProbe, type NecessityReport, plural, stepText } from "@stepmark/core";
import { type Db, inPages, necessities, solutions } from "@stepmark/db";
import {
  addProbe,
  classifyReasoning,
  NECESSITY_THRESHOLD,
  type ProbeSums,
} from "@stepmark/scoring/necessity";
import { and, eq, gt, ne, sql } from "drizzle-orm";
import { generatorFinder } from "../store/generators.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import { defineReport } from "../store/reports/compute-report.ts";
import { getSolution, loadTask } from "../store/solutions.ts";

/** A verdict for each generator, by each model that was asked. A solution counts once for each of its generators. */
function reportNecessity(db: Db, project: Project, job: JobContext): NecessityReport {
  const generatorsOf = generatorFinder(db);
  const page = (after: number) =>
    db
      .select({
        id: necessities.id,
        row: necessities,
        expected: sql<
          string | null
        >`(select expected_answer from problems p where p.id = ${solutions.problemId})`,
      })
      .from(necessities)
      .innerJoin(solutions, eq(solutions.id, necessities.solutionId))
      .where(
        and(
          eq(necessities.projectId, project.id),
          gt(necessities.id, after),
          ne(solutions.state, "withdrawn"),
        ),
      )
      .orderBy(necessities.id)
      .limit(500)
      .all();
  const groups = new Map<string, { generator: string | null; model: string; sums: ProbeSums }>();
  let read = 0;
  for (const { row, expected } of inPages(page)) {
    read++;
    job.report(0, () => `Read ${plural(read, "solution")}`);
    for (const generator of generatorsOf(row.solutionId)) {
      const key = JSON.stringify([generator, row.model]);
      groups.set(key, {
        generator,
        model: row.model,
        sums: addProbe(groups.get(key)?.sums, row.probe, expected),
      });
    }
  }
  const generators = [...groups]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([, { sums, ...group }]) => ({ ...group, ...classifyReasoning(sums) }));
  return { threshold: NECESSITY_THRESHOLD, generators };
}

export function necessityOfSolution(
  db: Db,
  project: Project,
  solutionId: number,
): { steps: string[]; probes: (NecessityProbe & { model: string })[] } {
  const { id } = getSolution(db, project.id, solutionId);
  const rows = db.select().from(necessities).where(eq(necessities.solutionId, id)).all();
  return {
    steps: rows.length > 0 ? loadTask(db, id).steps.map((step) => stepText(step).slice(0, 400)) : [],
    probes: rows.map(({ model, probe }) => ({ model, ...probe })),
  };
}

export const necessityReport = defineReport("necessity", reportNecessity);
