import type { SolutionFilter, SolutionRow } from "@stepmark/core";
import { annotations, type Db, solutions, visible } from "@stepmark/db";
import { and, count, eq, sql } from "drizzle-orm";
import { findGold } from "../store/golds.ts";
import type { Project } from "../store/projects.ts";
import { loadTask, problemExcerpt } from "../store/solutions.ts";
import { amongIds, type Bounds, scanSolutions } from "./scan-solutions.ts";
import { findInSteps } from "./search/find-phrase.ts";

/** How long one request searches before it answers with what it has. */
const SEARCH_MS = 120;

export async function listSolutions(
  db: Db,
  project: Project,
  { after, limit, withinMs = SEARCH_MS, ...filter }: SolutionFilter & Bounds,
): Promise<{ solutions: SolutionRow[]; next: number | null }> {
  const { ids, next } = await scanSolutions(db, project, filter, { after, limit, withinMs });
  const rows = db
    .select({
      solution: solutions,
      problem: problemExcerpt(sql`solutions.id`),
      annotations: count(annotations.id),
    })
    .from(solutions)
    .leftJoin(annotations, and(eq(annotations.solutionId, solutions.id), visible(annotations)))
    .where(amongIds(ids))
    .groupBy(solutions.id)
    .orderBy(solutions.id)
    .all()
    .map(({ solution, ...row }) => ({
      ...solution,
      ...row,
      gold: solution.state === "gold" ? (findGold(db, solution.id)?.verdict ?? null) : null,
      found: filter.q ? findInSteps(loadTask(db, solution.id).steps, filter.q) : null,
    }));
  return { solutions: rows, next };
}

export async function countSolutions(
  db: Db,
  project: Project,
  { after, ...filter }: SolutionFilter & Pick<Bounds, "after">,
): Promise<{ count: number; next: number | null }> {
  const { ids, next } = await scanSolutions(db, project, filter, { after, withinMs: SEARCH_MS });
  return { count: ids.length, next };
}
