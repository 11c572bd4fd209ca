import { RATINGS, type Trends } from "@stepmark/core";
import { annotations, type Db, is, revisions, solutions, visible } from "@stepmark/db";
import { and, count, eq, isNotNull, sql } from "drizzle-orm";
import { newestRevision } from "../../store/annotations.ts";
import { countStates } from "../../store/progress.ts";
import type { Project } from "../../store/projects.ts";
import { defineReport } from "../../store/reports/compute-report.ts";
import { doneAt } from "../filter-solutions.ts";
import { HOUR_MS, PACE_WINDOW_MS, type Pace } from "./time-left.ts";

const PERIODS_MS = [1 / 60, 1 / 12, 1, 6, 24, 24 * 7, 24 * 28].map((hours) => Math.round(hours * HOUR_MS));
const MOST_PERIODS = 120;

/** The time left depends on the current time, so the pace is stored and the estimate is made on each request. */
type StoredTrends = Omit<Trends, "timeLeft"> & { pace: Pace };

function computeTrends(db: Db, project: Project): StoredTrends {
  const own = and(eq(solutions.projectId, project.id), visible(solutions));
  const finished = db.all<{ minute: number | null; done: number }>(sql`
    select ${doneAt} / 60000 * 60000 as minute, count(*) as done from ${solutions}
    where ${own} and ${is(solutions.state, "done")} group by minute order by minute`);
  const minutes = finished.flatMap(({ minute, done }) => (minute === null ? [] : [{ at: minute, done }]));
  return {
    doneOnImport: finished.find(({ minute }) => minute === null)?.done ?? 0,
    periods: intoPeriods(minutes),
    ratings: countRatings(db, project),
    firstErrors: db
      .select({ firstError: sql<number>`${solutions.firstError}`, solutions: count() })
      .from(solutions)
      .where(and(own, isNotNull(solutions.firstError)))
      .groupBy(solutions.firstError)
      .orderBy(solutions.firstError)
      .all(),
    pace: measurePace(db, project, minutes),
  };
}

type Minute = { at: number; done: number };

function intoPeriods(minutes: Minute[]): Trends["periods"] {
  const [first, last] = [minutes[0]?.at, minutes.at(-1)?.at];
  if (first === undefined || last === undefined) return [];
  const width = PERIODS_MS.find((ms) => (last - first) / ms < MOST_PERIODS) ?? Math.max(...PERIODS_MS);
  const start = first - (first % width);
  const periods = Array.from({ length: Math.floor((last - start) / width) + 1 }, (_, index) => ({
    from: start + index * width,
    before: start + (index + 1) * width,
    done: 0,
  }));
  for (const { at, done } of minutes) {
    const period = periods[Math.floor((at - start) / width)];
    if (period) period.done += done;
  }
  return periods;
}

function countRatings(db: Db, project: Project): Trends["ratings"] {
  const counted = and(
    eq(annotations.projectId, project.id),
    is(annotations.kind, "work"),
    is(annotations.standing, "counted"),
    visible(annotations),
  );
  // `group by` would first sort every rating of the project, on disk.
  const totals = RATINGS.map((rating) => sql`count(*) filter (where step.value ->> 'rating' = ${rating})`);
  const [steps] = db.values<number[]>(sql`
    select ${sql.join(totals, sql`, `)}
    from ${annotations} join ${revisions} on ${newestRevision}, json_each(${revisions.labels}, '$.steps') step
    where ${counted}`);
  return RATINGS.map((rating, index) => ({ rating, steps: steps?.[index] ?? 0 }));
}

function measurePace(db: Db, project: Project, minutes: Minute[]): Pace {
  const { queued, disputed, held, review } = countStates(db, project.id);
  const worked = db.all<{ at: number; activeMs: number; startedAt: number }>(sql`
    select created_at / ${sql.raw(String(HOUR_MS))} * ${HOUR_MS} as at, total(active_ms) as activeMs,
      min(created_at - coalesce(active_ms, 0)) as startedAt
    from ${annotations} where project_id = ${project.id} and user_id is not null and kind in ('work', 'gold', 'review')
    group by at order by at`);
  const recent = worked.filter(({ at }) => at >= Date.now() - PACE_WINDOW_MS);
  const hours = new Map(recent.map(({ at, activeMs }) => [at, { at, activeMs, done: 0 }]));
  for (const { at, done } of minutes) {
    const hour = hours.get(at - (at % HOUR_MS));
    if (hour) hour.done += done;
  }
  return {
    remaining: queued + disputed + held + review,
    startedAt: worked[0]?.startedAt ?? null,
    hours: [...hours.values()],
  };
}

export const trendsReport = defineReport("trends", computeTrends);
