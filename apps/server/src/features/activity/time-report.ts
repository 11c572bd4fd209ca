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
import { annotations, type Db, param, prepared, type User, users } from "@stepmark/db";
import { and, count, eq, gte, lt, min, sql } from "drizzle-orm";
import type { Project } from "../projects/find-project.ts";
import { takeTurns } from "../solutions/take-turns.ts";
import { calendarOf } from "./calendar.ts";
import { listCorrections } from "./list-corrections.ts";

type Sheet = TimeReport["people"][number];
type Counts = Omit<TimeTally, "activities">;

// Imported and model labels have no user, and so are nobody's.
const madeBetween = and(
  eq(annotations.userId, param("userId")),
  eq(annotations.projectId, param("projectId")),
  gte(annotations.createdAt, param("from")),
  lt(annotations.createdAt, param("before")),
);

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

/** Nine tasks in ten are of this sort, and need only be counted. */
const isPlain = sql`(kind = 'work' and revision = 1 and standing = 'counted'
  and finish_reason <> 'give_up' and finish_reason <> 'bad_problem')`;

type Other = [kind: AnnotationKind, standing: Standing, msNow: number, firstMs: number, first: FinishReason];

/** All tasks added up as they stand now, and each that is not plain. One pass takes half the time of grouping. */
const tasksBetween = prepared((db) =>
  db
    .select({
      tasks: count(),
      activeMs: sql<number>`total(${annotations.activeMs})`,
      others: sql<string>`json_group_array(json_array(kind, standing, ifnull(active_ms, 0),
        ifnull(${sql.raw(asFirstSubmitted("active_ms", "r.active_ms"))}, 0),
        ${sql.raw(asFirstSubmitted("finish_reason", "r.labels ->> 'finishReason'"))})) filter (where not ${isPlain})`,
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
    for (const tally of [ofDay, sheet.total]) {
      tally.declined += some.declined;
      tally.corrections += some.corrections;
      for (const effort of [tally, tally.activities[activity]]) {
        effort.tasks += some.tasks;
        effort.activeMs += some.activeMs;
      }
    }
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
  const letOthersIn = takeTurns();

  for (const [userId, { sheet, add }] of sheets) {
    for (let cursor = from; ; ) {
      await letOthersIn();
      const at = firstBetween(db).get({ userId, projectId, from: cursor, before })?.at ?? null;
      if (at === null) break;
      const day = dayOf(at);
      cursor = Math.max(at + 1, endOf(day));
      const ofDay = { userId, projectId, from: at, before: cursor };
      let { tasks = 0, activeMs = 0, others = "[]" } = tasksBetween(db).get(ofDay) ?? {};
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
  const people = (await timesheetsOf(db, project, everyone, range)).filter(({ days }) => days.length > 0);
  return { from: range.from ?? null, to: range.to ?? null, timeZone: range.timeZone, people };
}
