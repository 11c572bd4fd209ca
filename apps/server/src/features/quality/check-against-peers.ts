import { comparisons, type Db, param, prepared } from "@stepmark/db";
import { judgePeers } from "@stepmark/quality";
import { and, desc, eq, gt } from "drizzle-orm";
import { STEPMARK } from "../audit/audit-log.ts";
import { findMember } from "../people/members.ts";
import type { Project } from "../projects/find-project.ts";
import { pause } from "./pause.ts";

/** About how many of a person's most recent shared solutions are judged. */
const WINDOW = 200;

const dissenters = prepared((db) =>
  db
    .selectDistinct({ userId: comparisons.userId })
    .from(comparisons)
    .where(and(eq(comparisons.solutionId, param("id")), eq(comparisons.agreed, false)))
    .prepare(),
);
const recent = prepared((db) =>
  db
    .select({
      solution: comparisons.solutionId,
      peer: comparisons.peer,
      agreed: comparisons.agreed,
      annotationId: comparisons.annotationId,
    })
    .from(comparisons)
    .where(
      and(
        eq(comparisons.projectId, param("projectId")),
        eq(comparisons.userId, param("userId")),
        gt(comparisons.annotationId, param("after")),
      ),
    )
    .orderBy(desc(comparisons.annotationId))
    .limit(param("limit"))
    .prepare(),
);

/** After a disagreement, pauses anyone in it whose agreement with peers is confidently too low. */
export function checkAgainstPeers(db: Db, project: Project, solutionId: number): void {
  const threshold = project.settings["agreement.annotator"];
  if (threshold === 0) return;
  const limit = WINDOW * Math.max(1, project.settings.overlap - 1);
  for (const { userId } of dissenters(db).all({ id: solutionId })) {
    const member = findMember(db, project.id, userId);
    if (member?.role !== "annotator" || member.pausedAt !== null) continue;
    const evidence = recent(db).all({ projectId: project.id, userId, after: member.testStartsAfter, limit });
    const { pause: confident, agreed, compared } = judgePeers(evidence, threshold);
    if (!confident) continue;
    // All the work that the evidence covers is in doubt.
    const holdAfter =
      evidence.length < limit ? member.testStartsAfter : (evidence.at(-1)?.annotationId ?? 1) - 1;
    pause(db, STEPMARK, project, member, { cause: "peers", agreed, of: compared }, holdAfter);
    // Their held work no longer counts against the others, once it has been settled.
    return;
  }
}
