import type { qualityRoutes } from "@stepmark/core";
import { type Handlers, OK } from "../http/handlers.ts";
import { getMemberByName } from "../store/members.ts";
import { storedReport } from "../store/reports/stored-reports.ts";
import { getUser, labelerNames } from "../store/users.ts";
import { listAlerts } from "./alerts.ts";
import { describeAnnotator, peersOf } from "./annotator-quality.ts";
import { compareWithGold, listGoldAnswers } from "./gold-answers.ts";
import { actOnAnnotator } from "./pausing/act-on-annotator.ts";
import { countWorkThatCounts } from "./pausing/pause.ts";
import { reportQuality } from "./quality-report.ts";
import { qualityReport } from "./quality-statistics.ts";
import { reasoningReport } from "./reasoning-report.ts";
import { updateAcceptedPass } from "./screening/accepted-passes.ts";
import { reviewLeastSure } from "./weights/review-least-sure.ts";

export const qualityHandlers: Handlers<typeof qualityRoutes> = {
  "GET /projects/{name}/quality": ({ db, jobs, project }) =>
    reportQuality(db, project, storedReport({ db, jobs }, project, qualityReport)),

  "GET /projects/{name}/reasoning": (context) => storedReport(context, context.project, reasoningReport),

  "POST /projects/{name}/least-sure-reviews": ({ db, user, project, body }) => ({
    sent: reviewLeastSure(db, user.name, project, body.count),
  }),
  "GET /projects/{name}/alerts": ({ db, jobs, project }) =>
    listAlerts(db, project, storedReport({ db, jobs }, project, qualityReport).value),

  "GET /projects/{name}/annotators/{person}": ({ db, jobs, project, params }) => {
    updateAcceptedPass(db, project, getUser(db, params.person).id);
    const member = getMemberByName(db, project.id, params.person);
    const nameOf = labelerNames(db);
    return {
      annotator: describeAnnotator(db, member, storedReport({ db, jobs }, project, qualityReport).value),
      counted: countWorkThatCounts(db, member),
      answers: listGoldAnswers(db, member),
      peers: peersOf(db, member).map(({ peer, ...counts }) => ({ name: nameOf(peer), ...counts })),
    };
  },

  "GET /projects/{name}/gold-answers/{id}": ({ db, project, params }) =>
    compareWithGold(db, project.id, Number(params.id)),

  "POST /projects/{name}/annotators/{person}/actions": ({ db, user, project, params, body }) => {
    actOnAnnotator(db, user.name, project, params.person, body.action, body.note);
    return OK;
  },
};
