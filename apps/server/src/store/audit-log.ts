import type { JsonObject, Role } from "@stepmark/core";
import { auditLog, type Db } from "@stepmark/db";
import { and, desc, eq, isNull, lt, or } from "drizzle-orm";

type Entry = typeof auditLog.$inferSelect;

/** The actor in the audit log for automatic actions, such as a pause on gold. */
export const STEPMARK = "Stepmark";
export const COMMAND_LINE = "command line";

export function logChange(
  db: Db,
  projectId: number | null,
  actor: string,
  topic: Entry["topic"],
  summary: string,
  detail?: JsonObject,
): void {
  db.insert(auditLog).values({ projectId, actor, topic, summary, detail, at: Date.now() }).run();
}

/** A project's entries, newest first. An admin also gets the installation's, which speak of other projects. */
export function readAuditLog(
  db: Db,
  projectId: number,
  before?: number,
  role: Role = "admin",
): { entries: Entry[]; next: number | null } {
  const rows = db
    .select()
    .from(auditLog)
    .where(
      and(
        or(eq(auditLog.projectId, projectId), role === "admin" ? isNull(auditLog.projectId) : undefined),
        before ? lt(auditLog.id, before) : undefined,
      ),
    )
    .orderBy(desc(auditLog.id))
    .limit(51)
    .all();
  const entries = rows.slice(0, 50);
  return { entries, next: rows.length > 50 ? (entries.at(-1)?.id ?? null) : null };
}
