import { ACTIVITIES, type Activity, type TimeRange, type TimeReport, type TimeTally } from "@stepmark/core";
import {
  type Assignment,
  annotations,
  type Db,
  param,
  prepared,
  revisions,
  type User,
  users,
} from "@stepmark/db";
import { and, count, eq, gt, gte, lt, min, sql } from "drizzle-orm";
import type { Project } from "../projects/find-project.ts";
import { takeTurns } from "../solutions/take-turns.ts";
import { type Calendar, calendarOf } from "./calendar.ts";

type Sheet = TimeReport["people"][number];

// Imported and model labels have no user, and so are nobody's.
const madeBefore = and(
  eq(annotations.userId, param("userId")),
  eq(annotations.projectId, param("projectId")),
  lt(annotations.createdAt, param("before")),
);
const madeBetween = and(madeBefore, gte(annotations.createdAt, param("from")));
const kind = sql<Assignment["kind"] | "review">`${annotations.kind}`;

const firstBetween = prepared((db) =>
  db
    .select({ at: min(annotations.createdAt) })
    .from(annotations)
    .where(madeBetween)
    .prepare(),
);

/** Reads the first revision, so that a later correction changes no day that may have been paid for. */
function asFirstSubmitted(summary: string, revision: string): string {
  return `iif(revision = 1, ${summary}, (select ${revision} from revisions r where r.annotation_id = annotations.id and r.number = 1))`;
}

const tasksBetween = prepared((db) =>
  db
    .select({
      kind,
      tasks: count(),
      activeMs: sql<number>`total(${sql.raw(asFirstSubmitted("active_ms", "r.active_ms"))})`,
      declined: sql<number>`sum(${sql.raw(asFirstSubmitted("finish_reason", "r.labels ->> 'finishReason'"))} in ('give_up', 'bad_problem'))`,
      held: sql<number>`sum(standing = 'held')`,
      discarded: sql<number>`sum(standing = 'discarded')`,
    })
    .from(annotations)
    .where(madeBetween)
    .groupBy(annotations.kind)
    .prepare(),
);

const corrections = prepared((db) =>
  db
    .select({
      kind,
      timestamp: revisions.timestamp,
      // A revision holds the total so far.
      extraMs: sql<number>`max(0, ${revisions.activeMs} - (select max(r.active_ms) from revisions r
        where r.annotation_id = ${annotations.id} and r.number < ${revisions.number}))`,
    })
    .from(annotations)
    .crossJoin(revisions)
    .where(
      and(
        madeBefore,
        gt(annotations.revision, 1),
        eq(revisions.annotationId, annotations.id),
        gt(revisions.number, 1),
      ),
    )
    .prepare(),
);

function emptyTally(): TimeTally {
  const activities = Object.fromEntries(ACTIVITIES.map((each) => [each, { tasks: 0, activeMs: 0 }]));
  return {
    tasks: 0,
    activeMs: 0,
    declined: 0,
    corrections: 0,
    activities: activities as TimeTally["activities"],
  };
}

function activityOf(of: Assignment["kind"] | "review"): Activity {
  return of === "work" || of === "gold" ? "labelling" : of;
}

async function fillSheet(
  db: Db,
  project: Project,
  user: User,
  { from, to }: TimeRange,
  calendar: Calendar,
  letOthersIn: () => Promise<void>,
): Promise<Sheet> {
  const whose = { userId: user.id, projectId: project.id };
  const range = {
    from: from ? calendar.startOf(from) : 0,
    before: to ? calendar.endOf(to) : Number.MAX_SAFE_INTEGER,
  };
  const sheet = { name: user.name, total: emptyTally(), gold: 0, held: 0, discarded: 0 };
  const days = new Map<string, TimeTally>();
  const add = (day: string, activity: Activity, some: Omit<TimeTally, "activities">): void => {
    const ofDay = days.get(day) ?? emptyTally();
    days.set(day, ofDay);
    for (const tally of [ofDay, sheet.total]) {
      for (const key of ["tasks", "activeMs", "declined", "corrections"] as const) tally[key] += some[key];
      for (const key of ["tasks", "activeMs"] as const) tally.activities[activity][key] += some[key];
    }
  };

  for (let cursor = range.from; ; await letOthersIn()) {
    const at = firstBetween(db).get({ ...whose, ...range, from: cursor })?.at ?? null;
    if (at === null) break;
    const day = calendar.dayOf(at);
    cursor = Math.max(at + 1, calendar.endOf(day));
    for (const row of tasksBetween(db).all({ ...whose, from: at, before: cursor })) {
      add(day, activityOf(row.kind), { ...row, corrections: 0 });
      sheet.gold += row.kind === "gold" ? row.tasks : 0;
      sheet.held += row.held;
      sheet.discarded += row.discarded;
    }
  }
  for (const { kind, timestamp, extraMs } of corrections(db).all({ ...whose, ...range })) {
    const at = Date.parse(`${timestamp}Z`);
    if (at >= range.from && at < range.before)
      add(calendar.dayOf(at), activityOf(kind), { tasks: 0, declined: 0, corrections: 1, activeMs: extraMs });
  }
  return {
    ...sheet,
    days: [...days].map(([day, tally]) => ({ day, ...tally })).sort((a, b) => a.day.localeCompare(b.day)),
  };
}

export function timesheetOf(db: Db, project: Project, user: User, range: TimeRange): Promise<Sheet> {
  return fillSheet(db, project, user, range, calendarOf(range.timeZone), takeTurns());
}

/** Everyone who worked in the range, also if they have left since. Never stored, since people are paid by it. */
export async function reportTime(db: Db, project: Project, range: TimeRange): Promise<TimeReport> {
  const calendar = calendarOf(range.timeZone);
  const letOthersIn = takeTurns();
  const people: Sheet[] = [];
  for (const user of db.select().from(users).orderBy(sql`${users.name} collate nocase`).all()) {
    const sheet = await fillSheet(db, project, user, range, calendar, letOthersIn);
    if (sheet.days.length > 0) people.push(sheet);
    await letOthersIn();
  }
  return { from: range.from ?? null, to: range.to ?? null, timeZone: range.timeZone, people };
}
