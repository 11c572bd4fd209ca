import type { SolutionFilter } from "@stepmark/core";
import { annotations, assignments, type Db, is, samples, solutions, visible } from "@stepmark/db";
import { and, eq, gt, gte, inArray, isNotNull, lt, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { isLiveLease } from "../store/live-leases.ts";
import type { Project } from "../store/projects.ts";
import { withStepsToRate } from "../store/solution-kinds.ts";
import { bitOf } from "../store/store-annotation.ts";
import { findUser, getUser } from "../store/users.ts";
import { holdsPhrase } from "./search/find-phrase.ts";

/** When a done solution got the last of its annotations made in Stepmark. Null if all were imported. */
export const doneAt = sql<number | null>`(select max(a.created_at) from annotations a
  where a.solution_id = solutions.id and a.round = solutions.round and a.user_id is not null and a.kind in ('work', 'review'))`;

const isTask = inArray(annotations.kind, ["work", "gold"]);
const isTimedVerdict = and(isNotNull(annotations.firstError), gt(annotations.activeMs, 0));

function given<T>(value: T | undefined, condition: (value: T) => SQL | undefined): SQL | undefined {
  return value === undefined || value === "" ? undefined : condition(value);
}

/** A condition on `solutions`: it has a row among `rows` for which `where` holds. */
export type Having = (rows: SQL, solutionId: SQLWrapper, where: SQL | undefined) => SQL;

/**
 * A condition on `solutions` for all of a filter but `ids`. It looks only at a solution's own rows, so its
 * cost is the same for each.
 */
export function matching(db: Db, project: Project, filter: SolutionFilter, having: Having): SQL | undefined {
  return and(
    visible(solutions),
    given(filter.attemptsAt, (id) =>
      and(
        withStepsToRate,
        sql`${solutions.problemId} = (select s.problem_id from solutions s where s.id = ${id})`,
      ),
    ),
    given(
      filter.exceptIds,
      (ids) =>
        sql`${solutions.id} not in (select value from json_each(${JSON.stringify(ids.split(",").map(Number))}))`,
    ),
    given(filter.state, (state) => eq(solutions.state, state)),
    given(filter.generation, (generation) => eq(solutions.generation, generation)),
    given(filter.disagreed, (disagreed) => eq(solutions.disagreed, disagreed)),
    given(filter.firstError, (step) => eq(solutions.firstError, step)),
    given(filter.firstErrorFrom, (step) => gte(solutions.firstError, step)),
    given(filter.doneFrom, (at) => and(is(solutions.state, "done"), gte(doneAt, at))),
    given(filter.doneBefore, (at) => and(is(solutions.state, "done"), lt(doneAt, at))),
    given(filter.leased, (leased) => sql`${isLeased(project, having)} = ${Number(leased)}`),
    hasAnnotation(db, filter, having),
    given(filter.meta, (pair) => hasMetadata(pair, having)),
    given(filter.q, (phrase) => holdsPhrase(db, project, phrase)),
  );
}

function isLeased(project: Project, having: Having): SQL {
  return having(
    sql`${assignments} indexed by assignments_once`,
    assignments.solutionId,
    isLiveLease(project),
  );
}

function hasAnnotation(db: Db, filter: SolutionFilter, having: Having): SQL | undefined {
  const wanted = and(
    given(filter.annotator, (name) => madeBy(db, name)),
    given(filter.kind, (kind) => eq(annotations.kind, kind)),
    given(filter.finishReason, (reason) => eq(annotations.finishReason, reason)),
    given(filter.standing, (standing) => eq(annotations.standing, standing)),
    given(filter.unchecked, (unchecked) => eq(annotations.unchecked, unchecked)),
    given(filter.tooFast, (tooFast) => eq(annotations.tooFast, tooFast)),
    filter.asOnQuality ? and(isTask, filter.tooFast ? isTimedVerdict : undefined) : undefined,
    given(filter.rating, (rating) => sql`${annotations.ratingBits} & ${bitOf(rating)}`),
  );
  const rows = sql`${annotations} indexed by annotations_solution`;
  return wanted && having(rows, annotations.solutionId, and(wanted, visible(annotations)));
}

/** Reads the names that `labelerNames` gives. */
function madeBy(db: Db, name: string): SQL {
  const imported = findUser(db, name) ? undefined : /^imported (.*)$/s.exec(name)?.[1];
  if (imported === undefined) return eq(annotations.labeler, getUser(db, name).labeler);
  return sql`(${annotations.labeler} = ${imported} or substr(${annotations.labeler}, 1, 9) = ${`${imported}-`})`;
}

/** The value is compared as text, with the key's value or with any item of it. */
function hasMetadata(pair: string, having: Having): SQL {
  const at = pair.indexOf("=");
  const [key, value] = [pair.slice(0, at).trim(), pair.slice(at + 1).trim()];
  // Parsing JSON is slow, so rows are first filtered by substring: on the key, and on a word of the value. A number
  // is not used, since JSON may spell it otherwise.
  const word = /[a-z]{2,}/i.exec(value)?.[0] ?? "";
  return having(
    sql`${samples} indexed by samples_solution`,
    samples.solutionId,
    sql`instr(lower(${samples.metadata}), ${word.toLowerCase()})
      and instr(${samples.metadata}, ${JSON.stringify(key)}) and ${visible(samples)} and exists (select 1
      from json_each(${samples.metadata}) entry, json_each(case when entry.type = 'array' then entry.value else '[0]' end) item
      where entry.key = ${key} and iif(entry.type = 'array', ${asText("item")}, ${asText("entry")}) = ${value} collate nocase)`,
  );
}

function asText(json: string): SQL {
  return sql.raw(`iif(${json}.type in ('true', 'false', 'null'), ${json}.type, cast(${json}.value as text))`);
}
