import { isDeepStrictEqual } from "node:util";
import { plural } from "@stepmark/core";
import { annotations, type Db, is, param, prepared, revisions, visible, writeInBatches } from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import { newestRevision } from "../../store/annotations.ts";
import { logChange } from "../../store/audit-log.ts";
import type { JobContext } from "../../store/jobs/run-job.ts";
import type { Project } from "../../store/projects.ts";
import { addRevision, storeAnnotation } from "../../store/store-annotation.ts";
import { getJudge, judgedSolutions } from "./judged-solutions.ts";
import { labelsOfScore } from "./rating-chances.ts";

const storedLabels = prepared((db) =>
  db
    .select({ annotation: annotations, labels: revisions.labels })
    .from(annotations)
    .innerJoin(revisions, newestRevision)
    .where(
      and(
        eq(annotations.solutionId, param("id")),
        eq(annotations.labeler, param("labeler")),
        is(annotations.kind, "model"),
        visible(annotations),
      ),
    )
    .prepare(),
);

/**
 * Copies a judge's ratings into annotations of kind `model`, which have no vote. A rating that has changed
 * since the last time becomes a new revision.
 */
export async function storeModelLabels(
  db: Db,
  project: Project,
  name: string,
  job: JobContext,
): Promise<{ stored: number; unchanged: number }> {
  const judged = judgedSolutions(db, getJudge(db, project.id, name));
  const labeler = `model:${name}`;
  const counts = { stored: 0, unchanged: 0 };
  const storeNext = (): boolean => {
    const next = judged.next();
    if (next.done) return false;
    const { id, round, generation } = next.value.solution;
    const labels = labelsOfScore(next.value.score, project.protocol);
    const revision = { labels, activeMs: null, guidelinesVersion: null };
    const before = storedLabels(db).get({ id, labeler });
    const unchanged = isDeepStrictEqual(before?.labels, labels);
    const values = { projectId: project.id, solutionId: id, labeler, round, generation };
    if (!before) storeAnnotation(db, { ...values, kind: "model" }, revision);
    else if (!unchanged) addRevision(db, before.annotation, revision);
    counts[unchanged ? "unchanged" : "stored"]++;
    return true;
  };
  await writeInBatches(db, storeNext, () => job.report(0, () => `Stored ${plural(counts.stored, "label")}`));
  const summary = `Stored the ratings of ${name} as ${plural(counts.stored, "model label")}.`;
  logChange(db, project.id, job.actor, "data", summary);
  return counts;
}
