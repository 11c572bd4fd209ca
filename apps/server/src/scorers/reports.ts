import { reportBestOfN } from "./best-of-n-report.ts";
import { reportFirstError } from "./first-error-report.ts";
import { summariseLoop } from "./summarise-loop.ts";

export const scorerReports = { loop: summariseLoop, bestOfN: reportBestOfN, firstError: reportFirstError };
