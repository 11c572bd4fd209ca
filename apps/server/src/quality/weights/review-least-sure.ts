import { plural, UserError } from "@stepmark/core";
import { type Db, reviewRequests, solutions, visible, write } from "@stepmark/db";
import { and, inArray, sql } from "drizzle-orm";
import { requestChangesTo } from "../../queue/request-changes.ts";
import { isWeighted } from "../../queue/stored-weights.ts";
import { logChange } from "../../store/audit-log.ts";
import type { Project } from "../../store/projects.ts";
import { findFit } from "./refit-weights.ts";

/** Sends to review the finished solutions that the newest fit was least sure of. Returns their number. */
export function reviewLeastSure(db: Db, actor: string, project: Project, count: number): number {
  if (!isWeighted(project))
    throw new UserError(
      "not-weighted",
      "Only weighted consensus says how sure a verdict is. Set consensus to weighted.",
      409,
    );
  return write(db, () => {
    const ranked = findFit(db, project.id)?.leastSure ?? [];
    const undecided = sql`not exists (select 1 from annotations a where a.solution_id = solutions.id and a.round = solutions.round and a.kind = 'review')`;
    const rows = db
      .select({ solutionId: solutions.id, round: solutions.round })
      .from(solutions)
      .where(
        and(inArray(solutions.id, ranked), sql`+${solutions.state} = 'done'`, visible(solutions), undecided),
      )
      .all();
    const byId = new Map(rows.map((row) => [row.solutionId, row]));
    const chosen = ranked.flatMap((id) => byId.get(id) ?? []).slice(0, count);
    if (chosen.length === 0) return 0;
    db.insert(reviewRequests)
      .values(chosen)
      .onConflictDoUpdate({ target: reviewRequests.solutionId, set: { round: sql`excluded.round` } })
      .run();
    requestChangesTo(
      db,
      project.id,
      chosen.map(({ solutionId }) => solutionId),
      {},
    );
    logChange(
      db,
      project.id,
      actor,
      "review",
      `Sent the ${plural(chosen.length, "least sure verdict")} to review.`,
    );
    return chosen.length;
  });
}
