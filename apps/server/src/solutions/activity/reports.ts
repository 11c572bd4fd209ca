import { computeTrends } from "./compute-trends.ts";

export const activityReports = { trends: computeTrends };
