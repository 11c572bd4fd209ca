import type { GoldRow, GoldUse } from "@stepmark/core";
import { annotations, contests, type Db, golds, is, users } from "@stepmark/db";
import { tally } from "@stepmark/quality";
import { and, desc, eq, inArray, isNull, lt, ne, type SQL } from "drizzle-orm";
import type { Project } from "../../store/projects.ts";
import { problemExcerpt } from "../../store/solutions.ts";
import { qualifiedAnswersTo } from "./qualified-answers.ts";

type Show = GoldUse | "suspended" | "retired" | "unconfirmed" | undefined;

/** Given a use, matches its active questions. Given nothing, matches all that are not retired. */
export function goldFilter(project: Project, show: Show): SQL | undefined {
  const inProject = eq(golds.projectId, project.id);
  if (show === "suspended" || show === "retired") return and(inProject, eq(golds.state, show));
  if (show && show !== "unconfirmed") return and(inProject, eq(golds.use, show), is(golds.state, "active"));
  return and(
    inProject,
    ne(golds.state, "retired"),
    show && lt(golds.guidelinesVersion, project.guidelinesVersion),
  );
}

export function openGoldContests(
  db: Db,
  projectId: number,
): { solutionId: number; name: string; note: string }[] {
  return db
    .select({ solutionId: contests.solutionId, name: users.name, note: contests.note })
    .from(contests)
    .innerJoin(golds, eq(golds.solutionId, contests.solutionId))
    .innerJoin(annotations, eq(annotations.id, contests.annotationId))
    .innerJoin(users, eq(users.id, annotations.userId))
    .where(and(eq(golds.projectId, projectId), isNull(contests.answeredAt)))
    .all();
}

/** The gold with these ids, in their order, with how people have fared on each. */
export function describeGold(db: Db, project: Project, ids: number[]): GoldRow[] {
  const contested = openGoldContests(db, project.id);
  return db
    .select({ gold: golds, problem: problemExcerpt(golds.solutionId) })
    .from(golds)
    .where(and(eq(golds.projectId, project.id), inArray(golds.solutionId, ids)))
    .all()
    .map(({ gold: { solutionId: id, use, state, verdict, onProbation, guidelinesVersion }, problem }) => {
      const own = qualifiedAnswersTo(db, project.id, id);
      const misses = own.filter(({ agreed }) => !agreed);
      return {
        id,
        problem,
        use,
        state,
        onProbation,
        firstErrors: verdict.firstErrors,
        unconfirmed: state !== "retired" && guidelinesVersion < project.guidelinesVersion,
        answered: own.length,
        missed: misses.length,
        choseInstead: tally(misses.map(({ firstError }) => firstError)).map(({ value, count }) => ({
          firstError: value,
          count,
        })),
        contests: contested.filter((contest) => contest.solutionId === id),
      };
    })
    .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id));
}

export function listGold(
  db: Db,
  project: Project,
  show: Show,
  before?: number,
): { golds: GoldRow[]; next: number | null } {
  const ids = db
    .select({ id: golds.solutionId })
    .from(golds)
    .where(and(goldFilter(project, show), before ? lt(golds.solutionId, before) : undefined))
    .orderBy(desc(golds.solutionId))
    .limit(51)
    .all()
    .map(({ id }) => id);
  return {
    golds: describeGold(db, project, ids.slice(0, 50)),
    next: ids.length > 50 ? (ids[49] ?? null) : null,
  };
}
