import type { AnnotationKind } from "@stepmark/core";
import type { Db } from "@stepmark/db";
import { sql } from "drizzle-orm";
import type { Project } from "../../store/projects.ts";

interface Correction {
  userId: number;
  kind: AnnotationKind;
  at: number;
  extraMs: number;
}

/**
 * The corrections that people made, each with the time that it added: a revision holds the total so far.
 * They are few, and have an index of their own.
 */
export function listCorrections(db: Db, project: Project): Correction[] {
  return db
    .all<Omit<Correction, "at"> & { timestamp: string }>(sql`
      select a.user_id as userId, a.kind, r.timestamp,
        max(0, r.active_ms - (select max(earlier.active_ms) from revisions earlier
          where earlier.annotation_id = a.id and earlier.number < r.number)) as extraMs
      from revisions second indexed by revisions_corrected
        cross join annotations a on a.id = second.annotation_id
        cross join revisions r on r.annotation_id = a.id and r.number > 1
      where second.number = 2 and a.project_id = ${project.id} and a.user_id is not null`)
    .map(({ timestamp, ...correction }) => ({ ...correction, at: Date.parse(`${timestamp}Z`) }));
}
