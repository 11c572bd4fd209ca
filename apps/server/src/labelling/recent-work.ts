import { DAY_MS, type LabellingInfo, toTimestamp } from "@stepmark/core";
import { annotations, type Db, isUnusual, type Member, param, prepared } from "@stepmark/db";
import { and, count, eq, gte, sql } from "drizzle-orm";

const own = and(eq(annotations.userId, param("userId")), eq(annotations.projectId, param("projectId")));

const submittedSince = prepared((db) =>
  db
    .select({ annotations: count(), activeMs: sql<number>`total(${annotations.activeMs})` })
    .from(annotations)
    .where(and(own, gte(annotations.createdAt, param("since"))))
    .prepare(),
);

/** A revision holds the total time so far, so what a correction added is its lead over the earlier ones. */
const correctedSince = prepared((db) =>
  db
    .select({
      timestamp: sql<string>`r.timestamp`,
      submittedAt: sql<number>`annotations.created_at`,
      addedMs: sql<number>`ifnull(max(0, r.active_ms - (select max(earlier.active_ms) from revisions earlier
        where earlier.annotation_id = r.annotation_id and earlier.number < r.number)), 0)`,
    })
    .from(
      sql`annotations indexed by annotations_unusual cross join revisions r on r.annotation_id = annotations.id and r.number > 1`,
    )
    .where(and(own, isUnusual, sql`revision > 1 and r.timestamp >= ${param("since")}`))
    .prepare(),
);

/** A person's work today and this week. As on their timesheet, a correction counts on the day it is made. */
export function tallyRecentWork(
  db: Db,
  { userId, projectId }: Member,
  dayStart: number,
): Pick<LabellingInfo, "today" | "week" | "correctionsToday"> {
  const weekStart = dayStart - 6 * DAY_MS;
  const corrections = correctedSince(db).all({ userId, projectId, since: toTimestamp(weekStart) });
  const madeSince = (since: number): typeof corrections =>
    corrections.filter(({ timestamp }) => timestamp >= toTimestamp(since));
  const tally = (since: number): LabellingInfo["today"] => {
    const submitted = submittedSince(db).get({ userId, projectId, since }) ?? { annotations: 0, activeMs: 0 };
    // The time of what was submitted in the period includes its corrections already.
    const ofOlderWork = madeSince(since).filter(({ submittedAt }) => submittedAt < since);
    return {
      ...submitted,
      activeMs: ofOlderWork.reduce((sum, { addedMs }) => sum + addedMs, submitted.activeMs),
    };
  };
  return { today: tally(dayStart), week: tally(weekStart), correctionsToday: madeSince(dayStart).length };
}
