/** The test of a person's agreement with peers, from the stored comparisons. The arithmetic is in packages/quality. */
import { comparisons, type Db, type Member, param, prepared } from "@stepmark/db";
import type { PeerComparison } from "@stepmark/quality";
import { and, desc, eq, gt } from "drizzle-orm";
import type { Project } from "../../store/projects.ts";

/** About how many of a person's most recent shared solutions are judged. */
const WINDOW = 200;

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

/** The comparisons that a person is judged on, which cover their work after the annotation `startsAfter`. */
export function peerEvidence(
  db: Db,
  project: Project,
  { userId, testStartsAfter }: Member,
): { evidence: (PeerComparison & { annotationId: number })[]; startsAfter: number } {
  const limit = WINDOW * Math.max(1, project.settings.overlap - 1);
  const evidence = recent(db).all({ projectId: project.id, userId, after: testStartsAfter, limit });
  const oldest = evidence[limit - 1];
  return { evidence, startsAfter: oldest ? oldest.annotationId - 1 : testStartsAfter };
}
