import type { Db } from "@stepmark/db";
import type { Finding } from "./finding.ts";
import { intactProjects } from "./intact-projects.ts";

const COUNTS = [
  { totals: "solution_counts", key: "state", rows: "solutions", of: "true" },
  { totals: "work_counts", key: "finish_reason", rows: "annotations", of: "kind = 'work'" },
];

/** The running totals are what counting the rows gives. */
export function* checkCounts(db: Db): Generator<Finding> {
  for (const project of intactProjects(db)) {
    for (const { totals, key, rows, of } of COUNTS) {
      const wrong = db.$client.prepare<{ id: number }, { key: string; kept: number; counted: number }>(`
        select key, sum(kept) as kept, sum(counted) as counted from (
          select import_id, ${key} as key, n as kept, 0 as counted from ${totals} where project_id = :id
          union all
          select coalesce(import_id, 0), ${key}, 0, count(*) from ${rows} where project_id = :id and ${of} group by 1, 2
        ) group by import_id, key having sum(kept) <> sum(counted)`);
      const recount = `delete from ${totals} where project_id = ${project.id};
        insert into ${totals} (project_id, import_id, ${key}, n)
        select project_id, coalesce(import_id, 0), ${key}, count(*) from ${rows} where project_id = ${project.id} and ${of} group by 2, 3`;
      for (const { key, kept, counted } of wrong.all({ id: project.id }))
        yield {
          text: `A total of "${key}" ${rows} in ${project.name} is ${kept} and should be ${counted}.`,
          repair: (db) => db.$client.exec(recount),
        };
    }
  }
}
