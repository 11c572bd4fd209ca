import type { SolutionFilter } from "@stepmark/core";
import { annotations, assignments, type Db, is, revisions, samples, solutions, visible } from "@stepmark/db";
import { and, eq, gt, gte, lt, type SQL, sql } from "drizzle-orm";
import { findUser, getUser } from "../people/users.ts";
import type { Project } from "../projects/find-project.ts";
import { newestRevision } from "../queue/load-situation.ts";
import { holdsPhrase } from "../search/find-phrase.ts";

/** When a done solution got the last of its annotations made in Stepmark. Null if all were imported. */
export const doneAt = sql<number | null>`(select max(a.created_at) from annotations a
  where a.solution_id = solutions.id and a.round = solutions.round and a.user_id is not null and a.kind in ('work', 'review'))`;

function given<T>(value: T | undefined, condition: (value: T) => SQL | undefined): SQL | undefined {
  return value === undefined || value === "" ? undefined : condition(value);
}

/**
 * A condition on `solutions` for all of a filter but `ids`. It looks only at a solution's own rows, so its
 * cost is the same for each.
 */
export function matching(db: Db, project: Project, filter: SolutionFilter): SQL | undefined {
  return and(
    visible(solutions),
    given(filter.attemptsAt, (id) =>
      and(
        gt(solutions.stepCount, 0),
        sql`${solutions.problemId} = (select s.problem_id from solutions s where s.id = ${id})`,
      ),
    ),
    given(filter.state, (state) => eq(solutions.state, state)),
    given(filter.generation, (generation) => eq(solutions.generation, generation)),
    given(filter.disagreed, (disagreed) => eq(solutions.disagreed, disagreed)),
    given(filter.firstError, (step) => eq(solutions.firstError, step)),
    given(filter.firstErrorFrom, (step) => gte(solutions.firstError, step)),
    given(filter.doneFrom, (at) => and(is(solutions.state, "done"), gte(doneAt, at))),
    given(filter.doneBefore, (at) => and(is(solutions.state, "done"), lt(doneAt, at))),
    given(filter.leased, (leased) => sql`${isLeased(project)} = ${Number(leased)}`),
    hasAnnotation(db, filter),
    given(filter.meta, hasMetadata),
    given(filter.q, (phrase) => holdsPhrase(db, project, phrase)),
  );
}

function isLeased({ settings }: Project): SQL {
  return sql`exists (select 1 from ${assignments} where ${and(
    eq(assignments.solutionId, solutions.id),
    is(assignments.state, "open"),
    gt(assignments.renewedAt, Date.now() - settings.leaseMinutes * 60_000),
  )})`;
}

function hasAnnotation(db: Db, filter: SolutionFilter): SQL | undefined {
  const wanted = and(
    given(filter.annotator, (name) => madeBy(db, name)),
    given(filter.kind, (kind) => eq(annotations.kind, kind)),
    given(filter.finishReason, (reason) => eq(annotations.finishReason, reason)),
    given(filter.standing, (standing) => eq(annotations.standing, standing)),
    given(filter.unchecked, (unchecked) => eq(annotations.unchecked, unchecked)),
    given(filter.tooFast, (tooFast) => eq(annotations.tooFast, tooFast)),
    given(
      filter.rating,
      (rating) => sql`exists (select 1 from ${revisions}, json_each(${revisions.labels}, '$.steps') step
        where ${newestRevision} and step.value ->> 'rating' = ${rating})`,
    ),
  );
  return (
    wanted &&
    sql`exists (select 1 from ${annotations} indexed by annotations_solution
      where ${and(eq(annotations.solutionId, solutions.id), wanted, visible(annotations))})`
  );
}

/** Reads the names that `labelerNames` gives. */
function madeBy(db: Db, name: string): SQL {
  const imported = findUser(db, name) ? undefined : /^imported (.*)$/s.exec(name)?.[1];
  if (imported === undefined) return eq(annotations.labeler, getUser(db, name).labeler);
  return sql`(${annotations.labeler} = ${imported} or substr(${annotations.labeler}, 1, 9) = ${`${imported}-`})`;
}

/** The value is compared as text, with the key's value or with any item of it. */
function hasMetadata(pair: string): SQL {
  const at = pair.indexOf("=");
  return sql`exists (select 1 from ${samples}, json_each(${samples.metadata}) entry,
      json_each(case when entry.type = 'array' then entry.value else '[0]' end) item
    where ${samples.solutionId} = ${solutions.id} and ${visible(samples)} and entry.key = ${pair.slice(0, at).trim()}
      and iif(entry.type = 'array', ${asText("item")}, ${asText("entry")}) = ${pair.slice(at + 1).trim()} collate nocase)`;
}

function asText(json: string): SQL {
  return sql.raw(`iif(${json}.type in ('true', 'false', 'null'), ${json}.type, cast(${json}.value as text))`);
}
