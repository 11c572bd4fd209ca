import { plural, UserError } from "@stepmark/core";
import type { Db } from "@stepmark/db";
import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { idsOf } from "./id-ranges.ts";
import { type LoggedImport, loggedImports } from "./import-log.ts";

const movedBy = ({ moves }: LoggedImport): number[] => moves.flatMap((move) => [...idsOf(move.solutions)]);
const among = (ids: number[]): SQL => sql`(select value from json_each(${JSON.stringify(ids)}))`;
const addedBy = ({ id }: LoggedImport): SQL => sql`(select id from solutions where import_id = ${id})`;
const touchedBy = (logged: LoggedImport): SQL =>
  sql`(select id from ${addedBy(logged)} union all select value from ${among(movedBy(logged))})`;

/** Whether an import added a solution. For a few rows, this is quicker than listing all the import's solutions. */
export const isAddedBy = (importId: number, solutionId: SQLWrapper): SQL =>
  sql`exists (select 1 from solutions s where s.id = ${solutionId} and +s.import_id = ${importId})`;

/** Refuses an undo that would lose someone's work, or rows that a later import stands on. */
export function checkUndo(
  db: Db,
  projectId: number,
  logged: LoggedImport,
  later: LoggedImport | undefined,
): void {
  const refuse = (why: string): never => {
    throw new UserError("in-use", `The import of ${logged.fileName} cannot be undone: ${why}`, 409);
  };
  const count = (rows: SQL): number => db.get<{ n: number }>(sql`select count(*) as n from ${rows}`).n;
  const isOwn = isAddedBy(logged.id, sql`solution_id`);
  const isTouched = (id: SQL): SQL =>
    sql`(${isAddedBy(logged.id, id)} or +${id} in ${among(movedBy(logged))})`;
  const withdraw = "Withdraw its solutions on the Solutions page instead.";

  const samplesOf = (which: SQL): number =>
    count(sql`(select 1 from samples where import_id = ${logged.id} and ${which} limit 1)`);
  const ofHeldOut = sql`(solution_id is null and problem_id in (select problem_id from held_out_problems))`;
  const addedMore =
    logged.annotations + logged.scores > 0 || logged.moves.length > 0 || Boolean(logged.corrections?.length);
  if (!addedMore && samplesOf(ofHeldOut) > 0 && samplesOf(sql`not ${ofHeldOut}`) === 0)
    refuse(
      "it holds only held-out problems, and those stay held out for good, so that they are never trained on.",
    );

  // Under `branching` the annotation is on the path, and only its assignment on the imported problem.
  const labelled = count(sql`annotations n left join assignments a on a.id = n.assignment_id
    where n.id > ${logged.lastAnnotation} and +n.import_id is null
    and (${isTouched(sql`n.solution_id`)} or ${isTouched(sql`a.solution_id`)})`);
  if (labelled > 0)
    refuse(`people have made ${plural(labelled, "annotation")} on its solutions since. ${withdraw}`);
  const begun = count(sql`assignments where solution_id in ${touchedBy(logged)} and claimed_at >= ${logged.at}
    and exists (select 1 from json_each(draft, '$.steps')
      where coalesce(value ->> 'rating', value -> 'alternatives', value ->> 'written') is not null)`);
  if (begun > 0) refuse(`someone has begun to rate ${plural(begun, "solution")} of it. ${withdraw}`);
  const asked = count(sql`exams, json_each(questions)
    where project_id = ${projectId} and started_at >= ${logged.at} and ${isTouched(sql`value`)}`);
  if (asked > 0) refuse("its questions are in someone's exam. Retire them on the Gold page instead.");

  if (later)
    refuse(
      `import ${later.id} (${later.fileName}) added to its solutions or moved them. Undo that one first.`,
    );
  if (
    (logged.as === "tasks" || logged.as === "pool") &&
    count(sql`golds where project_id = ${projectId} and ${isOwn}`) > 0
  )
    refuse("an admin or a reviewer has made gold of some of its solutions.");
  if (count(sql`samples where import_id is null and ${isOwn}`) > 0)
    refuse(`a model run has produced some of the same solutions. ${withdraw}`);
}

/** The newest import that has a sample, an annotation or a score on this one's rows, or has moved them. */
export function laterImport(db: Db, projectId: number, logged: LoggedImport): LoggedImport | undefined {
  const { id } = logged;
  const sharing = db
    .all<{ id: number }>(sql`
      select import_id as id from samples where solution_id in (select id from solutions where import_id = ${id})
      union select import_id from scores where sample_id in (select id from samples where import_id = ${id})
    `)
    .map((row) => row.id);
  const movedTheSame = (other: LoggedImport): boolean =>
    other.moves.length > 0 &&
    db.get(sql`select 1 from ${among(movedBy(other))} where value in ${touchedBy(logged)} limit 1`) !==
      undefined;
  return loggedImports(db, projectId).find(
    (other) => other.id > id && (sharing.includes(other.id) || movedTheSame(other)),
  );
}
