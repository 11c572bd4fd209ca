import { faultOfLinks } from "@stepmark/core";
import { annotations, type Db, inPages, revisions, visible } from "@stepmark/db";
import { and, eq, gt, sql } from "drizzle-orm";
import { newestRevision } from "../store/annotations.ts";
import { summaryOf } from "../store/store-annotation.ts";
import { differences } from "./differences.ts";
import type { Finding } from "./finding.ts";

/** Each annotation has all its revisions, its links lead to earlier errors, and its summary is that of the newest revision. */
export function* checkAnnotations(db: Db): Generator<Finding> {
  const page = db
    .select({
      id: annotations.id,
      revision: annotations.revision,
      finishReason: annotations.finishReason,
      firstError: annotations.firstError,
      activeMs: annotations.activeMs,
      ratingBits: annotations.ratingBits,
      labels: revisions.labels,
      revisionMs: revisions.activeMs,
      stored: sql<number>`(select count(*) from revisions r where r.annotation_id = ${annotations.id})`,
    })
    .from(annotations)
    .leftJoin(revisions, newestRevision)
    .where(and(gt(annotations.id, sql.placeholder("after")), visible(annotations)))
    .orderBy(annotations.id)
    .limit(200)
    .prepare();
  for (const row of inPages((after) => page.all({ after }))) {
    const { id, labels, revision, stored, revisionMs } = row;
    if (!labels || stored !== revision) {
      yield `Annotation ${id} is at revision ${revision}, but ${labels ? `has ${stored} stored` : "that is missing"}.`;
      continue;
    }
    for (const index of labels.steps.keys()) {
      const fault = faultOfLinks(labels.steps, index);
      if (fault) yield `Annotation ${id}: step ${index + 1} ${fault}.`;
    }
    const summary = summaryOf({ labels, activeMs: revisionMs }, revision);
    const wrong = differences(row, summary);
    const unchanged = and(eq(annotations.id, id), eq(annotations.revision, revision));
    if (wrong)
      yield {
        text: `Annotation ${id}: ${wrong}.`,
        repair: (db) => db.update(annotations).set(summary).where(unchanged).run(),
      };
  }
}
