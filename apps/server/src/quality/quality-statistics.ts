/** The figures that need a pass over all of a project's annotations. They run as a job. */

import {
  type AnnotatorQuality,
  type Labels,
  median,
  plural,
  type QualityReport,
  rulesOf,
  type Statistic,
} from "@stepmark/core";
import { annotations, countRows, type Db, inPages, is, revisions, solutions, visible } from "@stepmark/db";
import { type AgreementReport, agreementReport, conductFlags, type ExportErrorRate } from "@stepmark/quality";
import { and, eq, gt, inArray, isNotNull, ne, or, sql } from "drizzle-orm";
import { newestByLabeler, newestRevision } from "../store/annotations.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import { listMembers } from "../store/members.ts";
import type { Project } from "../store/projects.ts";
import { defineReport } from "../store/reports/compute-report.ts";
import { labelerNames } from "../store/users.ts";
import { countExhausted } from "./blocked-work.ts";
import { countBulkRatings } from "./bulk-ratings.ts";
import { measureExportErrorRate } from "./review/export-error-rate.ts";

type Conduct = Pick<AnnotatorQuality, "annotations" | "giveUps" | "tooFast" | "medianMs" | "flags" | "bulk">;

export interface QualityStatistics {
  agreement: QualityReport["agreement"];
  /** By labeler. */
  withPeers: Record<string, Statistic>;
  /** By user id. */
  conduct: Record<number, Conduct>;
  /** Unfinished solutions that every annotator who can work has labelled. */
  exhausted: number;
  exportErrors: ExportErrorRate;
}

/** Real work, and a file's screening and gold annotations. Never a tie-break, a review, held work or a model's. */
const compared = and(
  or(
    is(annotations.kind, "work"),
    and(isNotNull(annotations.importId), inArray(annotations.kind, ["gold", "screening"])),
  ),
  is(annotations.standing, "counted"),
  eq(annotations.tieBreak, false),
  visible(annotations),
);

/** Leaves out the rounds that a relabel replaced. */
const notRelabelled = eq(annotations.round, sql.placeholder("round"));

function* sharedSolutions(
  db: Db,
  project: Project,
  job: Pick<JobContext, "report">,
): Generator<{ labeler: string; labels: Labels }[]> {
  const inProject = eq(solutions.projectId, project.id);
  const total = countRows(db, solutions, inProject);
  const ofSolution = db
    .select({ labeler: annotations.labeler, labels: revisions.labels })
    .from(annotations)
    .innerJoin(revisions, newestRevision)
    .where(and(eq(annotations.solutionId, sql.placeholder("id")), compared, notRelabelled))
    .orderBy(annotations.id)
    .prepare();
  const page = (after: number) =>
    db
      .select({
        id: solutions.id,
        round: solutions.round,
        annotations: sql<number>`(select count(*) from annotations a where a.solution_id = solutions.id)`,
      })
      .from(solutions)
      .where(and(inProject, gt(solutions.id, after), ne(solutions.placement, "withdrawn")))
      .orderBy(solutions.id)
      .limit(2000)
      .all();
  let read = 0;
  for (const { id, round, annotations } of inPages(page)) {
    job.report(++read / total, () => `Compared ${plural(read, "solution")}`);
    if (annotations > 1) yield newestByLabeler(ofSolution.all({ id, round }));
  }
}

export function measureAgreement(db: Db, project: Project, job: Pick<JobContext, "report">): AgreementReport {
  return agreementReport(sharedSolutions(db, project, job), rulesOf(project).tags);
}

function conductOf(db: Db, projectId: number, userId: number): Conduct {
  const own = and(
    eq(annotations.userId, userId),
    eq(annotations.projectId, projectId),
    inArray(annotations.kind, ["work", "gold"]),
  );
  const work = db
    .select({
      activeMs: annotations.activeMs,
      tooFast: annotations.tooFast,
      firstError: annotations.firstError,
    })
    .from(annotations)
    .where(own)
    .all();
  const timed = work.filter((each) => each.firstError !== null && each.activeMs);
  const counts = {
    annotations: work.length,
    giveUps: work.filter((each) => each.firstError === null).length,
    tooFast: timed.filter((each) => each.tooFast).length,
  };
  return {
    ...counts,
    bulk: countBulkRatings(db, own),
    medianMs: timed.length > 0 ? median(timed.map((each) => each.activeMs ?? 0)) : null,
    flags: conductFlags({
      ...counts,
      timed: timed.length,
    }),
  };
}

function computeQualityStatistics(
  db: Db,
  project: Project,
  job: Pick<JobContext, "report">,
): QualityStatistics {
  const { withPeers, pairs, ...agreement } = measureAgreement(db, project, job);
  const nameOf = labelerNames(db);
  return {
    agreement: {
      ...agreement,
      pairs: pairs.map(({ labelers, ...pair }) => ({ ...pair, names: labelers.map(nameOf) })),
    },
    exportErrors: measureExportErrorRate(db, project),
    exhausted: countExhausted(db, project),
    withPeers: Object.fromEntries(withPeers.map((each) => [each.labeler, each.agreement])),
    conduct: Object.fromEntries(
      listMembers(db, project.id).map(({ userId }) => [userId, conductOf(db, project.id, userId)]),
    ),
  };
}

export const qualityReport = defineReport("quality", computeQualityStatistics);
