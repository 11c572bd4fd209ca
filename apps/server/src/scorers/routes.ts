import type { Job, scorerRoutes } from "@stepmark/core";
import type { Caller, Handlers } from "../http/handlers.ts";
import { getUpload } from "../imports/uploads.ts";
import type { Project } from "../store/projects.ts";
import { readReportList, storedReport } from "../store/reports/stored-reports.ts";
import { getScorer, listScorers } from "../store/scores.ts";
import type { Services } from "../store/services.ts";
import { bestOfNReport } from "./best-of-n-report.ts";
import { firstErrorReport, type Listed, listName, toDisputedSolution } from "./first-error-report.ts";
import { excerptOf } from "./select-generation.ts";
import type { SelectionJob } from "./selection-job.ts";
import { describeScores } from "./solution-scores.ts";
import { type ListedMiss, missListName, stepExcerpt, stepReport, toMiss } from "./step-report.ts";
import { loopReport } from "./summarise-loop.ts";

const PAGE = 10;
type Context = Services & Caller & { project: Project };

function start({ jobs, project, user }: Context, input: SelectionJob): Job {
  return jobs.start({ kind: "selection", projectId: project.id, actor: user.name, input });
}

/** A wrong name is refused at once, not by a job that fails out of sight. */
function checkScorer({ db, project }: Context, name: string | undefined): void {
  if (name !== undefined) getScorer(db, project.id, name);
}

export const scorerHandlers: Handlers<typeof scorerRoutes> = {
  "GET /projects/{name}/scorers": ({ db, project }) => listScorers(db, project.id),

  "DELETE /projects/{name}/scorers/{scorer}": (context) => {
    checkScorer(context, context.params.scorer);
    return start(context, { deleteScorer: context.params.scorer });
  },

  "GET /projects/{name}/loop": (context) => storedReport(context, context.project, loopReport),

  "GET /projects/{name}/solutions/{id}/scores": ({ db, project, params }) =>
    describeScores(db, project, Number(params.id)),

  "POST /projects/{name}/selections": (context) => {
    checkScorer(context, context.body.scorer);
    return start(context, { select: context.body });
  },

  "POST /projects/{name}/held-out": (context) => {
    const { body } = context;
    if ("share" in body) return start(context, { holdOut: body });
    const path = getUpload(context, body.upload);
    return start(context, { holdOut: { path, fileName: body.fileName } });
  },

  "GET /projects/{name}/evaluations/best-of-n": (context) => {
    checkScorer(context, context.query.scorer);
    return storedReport(context, context.project, bestOfNReport, context.query);
  },

  "GET /projects/{name}/evaluations/first-error": (context) => {
    checkScorer(context, context.query.scorer);
    return storedReport(context, context.project, firstErrorReport, context.query);
  },

  "GET /projects/{name}/evaluations/first-error/solutions": (context) => {
    const { disputedBy, from, ...options } = context.query;
    for (const name of [options.scorer, disputedBy]) checkScorer(context, name);
    // This starts on newer lists, if the project has changed.
    storedReport(context, context.project, firstErrorReport, options);
    const request = { name: firstErrorReport.name, options };
    const page = { offset: from, limit: PAGE + 1 };
    const some = readReportList<Listed>(context.db, context.project, request, listName(disputedBy), page).map(
      toDisputedSolution,
    );
    return {
      solutions: some.slice(0, PAGE).map((row) => ({ ...row, problem: excerptOf(context.db, row.id) })),
      next: some.length > PAGE ? from + PAGE : null,
    };
  },

  "GET /projects/{name}/evaluations/steps": (context) => {
    checkScorer(context, context.query.scorer);
    return storedReport(context, context.project, stepReport, context.query);
  },

  "GET /projects/{name}/evaluations/steps/missed": (context) => {
    const { db, project } = context;
    const { figure, group, from, ...options } = context.query;
    checkScorer(context, options.scorer);
    storedReport(context, project, stepReport, options);
    const request = { name: stepReport.name, options };
    const some = readReportList<ListedMiss>(db, project, request, missListName(figure, group), {
      offset: from,
      limit: PAGE + 1,
    });
    const misses = some.slice(0, PAGE).map(toMiss);
    return {
      misses: misses.map((miss) => ({
        ...miss,
        problem: excerptOf(db, miss.id),
        text: stepExcerpt(db, miss),
      })),
      next: some.length > PAGE ? from + PAGE : null,
    };
  },
};
