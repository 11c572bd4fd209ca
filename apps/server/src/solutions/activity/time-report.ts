import {
  ACTIVITIES,
  type Activity,
  type AnnotationKind,
  type FinishReason,
  type Standing,
  type TimeRange,
  type TimeReport,
  type TimeTally,
} from "@stepmark/core";
import { annotations, type Db, isUnusual, param, prepared, type User, users } from "@stepmark/db";
import { and, count, eq, gte, lt, type SQL, sql } from "drizzle-orm";
import { prolificIdsOf } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { createEventLoopYielder } from "../../store/yield-event-loop.ts";
import { calendarOf } from "./calendar.ts";
import { listCorrections } from "./list-corrections.ts";

type Sheet = TimeReport["people"][number];
type Counts = Omit<TimeTally, "activities">;

// Imported and model labels have no user, so they are on no timesheet.
const madeFrom = (from: string): SQL | undefined =>
  and(
    eq(annotations.userId, param("userId")),
    eq(annotations.projectId, param("projectId")),
    gte(annotations.createdAt, param(from)),
  );
const madeBetween = and(madeFrom("from"), lt(annotations.createdAt, param("before")));

/** Reads the first revision, so that a later correction changes no day that may have been paid for. */
function asFirstSubmitted(summary: string, revision: string): string {
  return `iif(revision = 1, ${summary}, (select ${revision} from revisions r where r.annotation_id = annotations.id and r.number = 1))`;
}

type Other = [kind: AnnotationKind, standing: Standing, msNow: number, firstMs: number, first: FinishReason];

/**
 * Three things in one statement, so that they agree: the totals of all tasks, a list of those that `isUnusual` matches,
 * and the time of the next task after the range.
 */
const tasksBetween = prepared((db) =>
  db
    .select({
      tasks: count(),
      activeMs: sql<number>`total(${annotations.activeMs})`,
      others: sql<string>`(select json_group_array(json_array(kind, standing, ifnull(active_ms, 0),
        ifnull(${sql.raw(asFirstSubmitted("active_ms", "r.active_ms"))}, 0),
        ${sql.raw(asFirstSubmitted("finish_reason", "r.labels ->> 'finishReason'"))}))
        from annotations indexed by annotations_unusual where ${madeBetween} and ${isUnusual})`,
      next: sql<number | null>`(select min(created_at) from annotations where ${madeFrom("before")})`,
    })
    .from(annotations)
    .where(madeBetween)
    .prepare(),
);

function emptyTally(): TimeTally {
  const activities = {} as TimeTally["activities"];
  for (const each of ACTIVITIES) activities[each] = { tasks: 0, activeMs: 0 };
  return { tasks: 0, activeMs: 0, declined: 0, corrections: 0, activities };
}

function activityOf(kind: AnnotationKind): Activity {
  return ACTIVITIES.find((activity) => activity === kind) ?? "labelling";
}

function addTo(tally: TimeTally, activity: Activity, some: Counts): void {
  tally.tasks += some.tasks;
  tally.activeMs += some.activeMs;
  tally.declined += some.declined;
  tally.corrections += some.corrections;
  tally.activities[activity].tasks += some.tasks;
  tally.activities[activity].activeMs += some.activeMs;
}

/** A person's sheet, and the way to add to one of its days. */
function newSheet(name: string): {
  sheet: Sheet;
  add: (day: string, kind: AnnotationKind, some: Counts) => void;
} {
  const sheet: Sheet = { name, total: emptyTally(), days: [], gold: 0, held: 0, discarded: 0 };
  const add = (day: string, kind: AnnotationKind, some: Counts): void => {
    let ofDay = sheet.days.findLast((each) => each.day === day);
    if (!ofDay) {
      ofDay = { day, ...emptyTally() };
      sheet.days.splice(sheet.days.findLastIndex((each) => each.day < day) + 1, 0, ofDay);
    }
    const activity = activityOf(kind);
    addTo(ofDay, activity, some);
    addTo(sheet.total, activity, some);
    if (kind === "gold") sheet.gold += some.tasks;
  };
  return { sheet, add };
}

/** A sheet for each of some people. It is never stored, since people are paid by it. */
export async function timesheetsOf(
  db: Db,
  project: Project,
  people: User[],
  range: TimeRange,
): Promise<Sheet[]> {
  const { dayOf, startOf, endOf } = calendarOf(range.timeZone);
  const from = range.from ? startOf(range.from) : 0;
  const before = range.to ? endOf(range.to) : Number.MAX_SAFE_INTEGER;
  const sheets = new Map(people.map(({ id, name }) => [id, newSheet(name)]));
  const projectId = project.id;
  const yieldEventLoop = createEventLoopYielder();

  for (const [userId, { sheet, add }] of sheets) {
    let at = tasksBetween(db).get({ userId, projectId, from, before: from })?.next ?? before;
    while (at < before) {
      await yieldEventLoop();
      const day = dayOf(at);
      const found = tasksBetween(db).get({
        userId,
        projectId,
        from: at,
        before: Math.max(at + 1, endOf(day)),
      });
      at = found?.next ?? before;
      if (!found?.tasks) continue;
      let { tasks, activeMs, others } = found;
      for (const [kind, standing, msNow, firstMs, first] of JSON.parse(others) as Other[]) {
        const declined = Number(first === "give_up" || first === "bad_problem");
        add(day, kind, { tasks: 1, activeMs: firstMs, declined, corrections: 0 });
        if (standing === "held" || standing === "discarded") sheet[standing]++;
        tasks--;
        activeMs -= msNow;
      }
      add(day, "work", { tasks, activeMs, declined: 0, corrections: 0 });
    }
  }
  for (const { userId, kind, at, extraMs } of listCorrections(db, project)) {
    if (at >= from && at < before)
      sheets.get(userId)?.add(dayOf(at), kind, { tasks: 0, declined: 0, corrections: 1, activeMs: extraMs });
  }
  return [...sheets.values()].map(({ sheet }) => sheet);
}

/** Everyone who worked in the range, also if they have left since. */
export async function reportTime(db: Db, project: Project, range: TimeRange): Promise<TimeReport> {
  const everyone = db.select().from(users).orderBy(sql`${users.name} collate nocase`).all();
  const ids = prolificIdsOf(db, project.id);
  const people = (await timesheetsOf(db, project, everyone, range))
    .filter(({ days }) => days.length > 0)
    .map((sheet) => (ids.has(sheet.name) ? { ...sheet, prolific: ids.get(sheet.name) } : sheet));
  return { from: range.from ?? null, to: range.to ?? null, timeZone: range.timeZone, people };
}
