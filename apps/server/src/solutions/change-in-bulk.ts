import {
  type BulkChange,
  type BulkOutcome,
  plural,
  SOLUTION_ACTIONS,
  type SolutionAction,
} from "@stepmark/core";
import { annotations, type Db, type SolutionChange, solutions, visible, write } from "@stepmark/db";
import { and, eq, type SQL, sql } from "drizzle-orm";
import { requestChangesTo } from "../queue/request-changes.ts";
import { logChange } from "../store/audit-log.ts";
import type { Project } from "../store/projects.ts";
import { queueable, withStepsToRate } from "../store/solution-kinds.ts";
import { createEventLoopYielder } from "../store/yield-event-loop.ts";
import { othersOfProblems } from "./others-of-problems.ts";
import { amongIds, scanSolutions } from "./scan-solutions.ts";

interface Action {
  /** The solutions on which it has any effect. Gold is changed on its own page. */
  applies: (project: Project) => SQL;
  change: SolutionChange;
  summary: (solutions: string) => string;
}

const ACTIONS: Record<SolutionAction, Action> = {
  queue: {
    applies: (project) => sql`placement in ('pool', 'withdrawn') and ${queueable(project)}`,
    change: { placement: "queue" },
    summary: (some) => `Queued ${some}.`,
  },
  withdraw: {
    applies: () => sql`placement not in ('gold', 'withdrawn')`,
    change: { placement: "withdrawn" },
    summary: (some) => `Withdrew ${some}.`,
  },
  prioritise: {
    applies: () => sql`state = 'queued' and not prioritised`,
    change: { prioritised: true },
    summary: (some) => `Prioritised ${some}.`,
  },
  deprioritise: {
    applies: () => sql`state = 'queued' and prioritised`,
    change: { prioritised: false },
    summary: (some) => `Took the priority off ${some}.`,
  },
  relabel: {
    applies:
      () => sql`placement not in ('gold', 'withdrawn') and ${withStepsToRate} and exists (select 1 from ${annotations}
      where ${annotations.solutionId} = solutions.id and ${annotations.round} = solutions.round
      and ${annotations.kind} <> 'model' and ${visible(annotations)})`,
    change: { placement: "queue", newRound: true },
    summary: (some) => `Sent ${some} to be labelled afresh.`,
  },
};

function applicable(db: Db, project: Project, action: SolutionAction, where: SQL): number[] {
  return db
    .select({ id: solutions.id })
    .from(solutions)
    .where(and(where, sql`(${ACTIONS[action].applies(project)})`))
    .all()
    .map(({ id }) => id);
}

export function actionsOn(db: Db, project: Project, solutionId: number): SolutionAction[] {
  return SOLUTION_ACTIONS.filter(
    (action) => applicable(db, project, action, eq(solutions.id, solutionId)).length > 0,
  );
}

const CHECKED_AT_ONCE = 1000;

/** Finds the solutions first, without the write lock, and then decides the change to all of them in one commit. */
export async function changeInBulk(
  db: Db,
  actor: string,
  project: Project,
  { action, filter, wholeProblem, dryRun }: BulkChange,
): Promise<BulkOutcome> {
  const { ids: matches } = await scanSolutions(db, project, filter);
  const ids: number[] = [];
  const yieldEventLoop = createEventLoopYielder();
  for (let from = 0; from < matches.length; from += CHECKED_AT_ONCE) {
    ids.push(...applicable(db, project, action, amongIds(matches.slice(from, from + CHECKED_AT_ONCE))));
    await yieldEventLoop();
  }
  const others =
    action === "withdraw" && (dryRun || wholeProblem) ? await othersOfProblems(db, matches) : undefined;
  const also = wholeProblem && others ? others.ids : [];
  const outcome = { matched: matches.length, changed: ids.length + also.length };
  if (dryRun) return { ...outcome, others: others && { solutions: others.ids.length, gold: others.gold } };
  if (outcome.changed === 0) return outcome;

  return write(db, () => {
    const { change, summary } = ACTIONS[action];
    requestChangesTo(db, project.id, ids.concat(also), change);
    const some = ids.length === 1 ? `solution ${ids[0]}` : plural(ids.length, "solution");
    const withOthers =
      also.length > 0
        ? `, and ${plural(also.length, "other solution")} to the same ${matches.length === 1 ? "problem" : "problems"}`
        : "";
    logChange(db, project.id, actor, "data", summary(some + withOthers), { filter });
    return outcome;
  });
}
