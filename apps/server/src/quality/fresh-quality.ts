import type { Alert, QualityReport } from "@stepmark/core";
import { computeReport } from "../store/reports/compute-report.ts";
import type { FreshReport } from "../store/reports/fresh-report.ts";
import { listAlerts } from "./alerts.ts";
import { reportQuality } from "./quality-report.ts";
import { qualityReport } from "./quality-statistics.ts";
import { refitWeights } from "./weights/refit-weights.ts";

/** The Quality page's figures and alerts, with none of them out of date. */
export const freshQuality: FreshReport<QualityReport & { alerts: Alert[] }> = {
  name: qualityReport.name,
  async run(db, project, _options, job) {
    await refitWeights(db, project, job);
    const value = await computeReport(db, project, qualityReport, undefined, job);
    const quality = reportQuality(db, project, { value, computedAt: Date.now(), refreshing: false });
    return { ...quality, alerts: listAlerts(db, project, value) };
  },
};
