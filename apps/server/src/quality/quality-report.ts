import type { QualityReport } from "@stepmark/core";
import type { Db } from "@stepmark/db";
import { listMembers } from "../store/members.ts";
import type { Project } from "../store/projects.ts";
import type { StoredReport } from "../store/reports/stored-reports.ts";
import { describeAnnotator } from "./annotator-quality.ts";
import type { QualityStatistics } from "./quality-statistics.ts";
import { errorRate } from "./review/spot-checks.ts";
import { describeWeights } from "./weights/describe-weights.ts";

const PENDING = { value: null, why: "It is being worked out." };
const NOT_YET: QualityReport["agreement"] = {
  sharedSolutions: 0,
  firstError: PENDING,
  alphaNominal: PENDING,
  alphaOrdinal: PENDING,
  alphaNegative: PENDING,
  ac1: PENDING,
  confusion: [],
  pairs: [],
  rubric: [],
  outcome: null,
  links: null,
  tags: [],
};

export function reportQuality(
  db: Db,
  project: Project,
  { value, computedAt, refreshing }: StoredReport<QualityStatistics>,
): QualityReport {
  const { rate, ...spotChecks } = value?.exportErrors ?? {
    rate: PENDING,
    undecided: 0,
    uncovered: 0,
    moreChecks: [],
  };
  const annotators = listMembers(db, project.id)
    .map((member) => describeAnnotator(db, member, value))
    .filter(
      (each) =>
        each.annotations > 0 || each.screening.answered > 0 || (each.role === "annotator" && !each.gone),
    );
  return {
    // A report that an earlier release stored lacks the newer figures.
    agreement: { ...NOT_YET, ...value?.agreement },
    errorRate: errorRate(db, project.id),
    exportErrorRate: rate,
    spotChecks,
    weights: describeWeights(db, project),
    annotators,
    computedAt,
    refreshing,
  };
}
