import { reportJudges } from "./judging/judge-report.ts";
import { reportNecessity } from "./necessity-report.ts";

export const runReports = { judges: reportJudges, necessity: reportNecessity };
