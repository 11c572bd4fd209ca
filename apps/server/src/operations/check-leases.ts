import type { Db } from "@stepmark/db";
import { assignments, is } from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import type { Finding } from "./finding.ts";
import { intactProjects } from "./intact-projects.ts";

/** What must not be true of an assignment `a`, with its annotation `n`, solution `s`, user `u` and member `m`. */
const LEASE_FAULTS = {
  "is submitted, but has no annotation": "a.state = 'submitted' and n.id is null",
  "has an annotation, but is not marked as submitted": "a.state <> 'submitted' and n.id is not null",
  "has an annotation of another person": "n.id is not null and n.user_id is not a.user_id",
  // The annotation of a path start, which has no steps, is on the path that was built from it.
  "has an annotation of another solution": "n.solution_id <> s.id and s.step_count > 0",
};

/** Leases that should have been released, which loses no work. */
const STALE_LEASES = {
  "is open for an earlier round": "a.state = 'open' and a.kind = 'work' and a.round <> s.round",
  "is open on a solution that is not queued":
    "a.state = 'open' and a.kind = 'work' and s.placement not in ('queue', 'pilot')",
  "is held by someone who is disabled or off the project":
    "a.state = 'open' and (u.disabled_at is not null or m.user_id is null or m.removed_at is not null)",
};

export function* checkLeases(db: Db): Generator<Finding> {
  const cases = Object.entries({ ...LEASE_FAULTS, ...STALE_LEASES }).map(
    ([fault, condition]) => `when ${condition} then '${fault}'`,
  );
  const faults = db.$client.prepare<[string], { id: number; solution: number; name: string; fault: string }>(`
    select a.id, s.id as solution, u.name, case ${cases.join(" ")} end as fault
    from assignments a
    join solutions s on s.id = a.solution_id
    join users u on u.id = a.user_id
    left join members m on m.project_id = a.project_id and m.user_id = a.user_id
    left join annotations n on n.assignment_id = a.id
    where fault is not null and a.project_id in (select value from json_each(?))
  `);
  const projects = JSON.stringify(intactProjects(db).map(({ id }) => id));
  for (const { id, solution, name, fault } of faults.iterate(projects)) {
    const text = `Assignment ${id}, of solution ${solution} to ${name}, ${fault}.`;
    const stillOpen = and(eq(assignments.id, id), is(assignments.state, "open"));
    yield fault in STALE_LEASES
      ? { text, repair: (db) => db.update(assignments).set({ state: "released" }).where(stillOpen).run() }
      : text;
  }
}
