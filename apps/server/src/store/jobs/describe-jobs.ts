import type { DescribedJob } from "@stepmark/core";
import { type Db, jobs } from "@stepmark/db";
import { and, desc, eq, getTableColumns, sql } from "drizzle-orm";
import { failDeadJobs, getJob } from "./jobs.ts";

/** A dry run of any kind, or the counting of a run's calls. */
const isPreview = sql`exists (select 1 from json_tree(${jobs.input})
  where (key = 'dryRun' and type = 'true') or fullkey = '$.plan')`;

const described = {
  ...getTableColumns(jobs),
  fileName: sql<string | null>`${jobs.input} ->> 'fileName'`,
  preview: isPreview.mapWith(Boolean),
};

export function describeJob(db: Db, id: string): DescribedJob {
  return db
    .select(described)
    .from(jobs)
    .where(eq(jobs.id, getJob(db, id).id))
    .get() as DescribedJob;
}

export function listJobs(
  db: Db,
  projectId: number,
  { kind, state, preview }: Partial<Pick<DescribedJob, "kind" | "state" | "preview">>,
): DescribedJob[] {
  failDeadJobs(db);
  return db
    .select(described)
    .from(jobs)
    .where(
      and(
        eq(jobs.projectId, projectId),
        kind && eq(jobs.kind, kind),
        state && eq(jobs.state, state),
        preview === undefined ? undefined : sql`${isPreview} = ${Number(preview)}`,
      ),
    )
    .orderBy(desc(sql`rowid`))
    .limit(20)
    .all();
}
