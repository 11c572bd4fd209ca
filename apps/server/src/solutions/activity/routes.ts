import type { activityRoutes, Timesheet } from "@stepmark/core";
import type { Handlers } from "../../http/handlers.ts";
import { storedReport } from "../../store/reports/stored-reports.ts";
import { trendsReport } from "./compute-trends.ts";
import { timeCsv } from "./time-csv.ts";
import { estimateTimeLeft } from "./time-left.ts";
import { reportTime, timesheetsOf } from "./time-report.ts";

export const activityHandlers: Handlers<typeof activityRoutes> = {
  "GET /projects/{name}/trends": (context) => {
    const { value, ...report } = storedReport(context, context.project, trendsReport);
    return { ...report, value: value && { ...value, timeLeft: estimateTimeLeft(value.pace, Date.now()) } };
  },

  "GET /projects/{name}/time": ({ db, project, query }) => reportTime(db, project, query),

  "GET /projects/{name}/time.csv": async ({ db, project, query, reply }) => {
    const stem = [project.name, "time", query.from, query.to].filter(Boolean).join("-");
    const fileName = encodeURIComponent(`${stem.replace(/[^\p{L}\p{N}]+/gu, "-")}.csv`);
    const text = timeCsv(await reportTime(db, project, query), query.by);
    return reply
      .type("text/csv; charset=utf-8")
      .header("content-disposition", `attachment; filename*=UTF-8''${fileName}`)
      .send(text);
  },

  "GET /projects/{name}/my-time": async ({ db, project, user, query }) => {
    const [{ total, days }] = (await timesheetsOf(db, project, [user], query)) as Timesheet[] as [Timesheet];
    return { total, days };
  },
};
