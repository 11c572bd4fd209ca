import type { Job, runRoutes } from "@stepmark/core";
import { type Handlers, OK } from "../http/handlers.ts";
import { assertMayUseModel, usableModels } from "../llm/allowed-models.ts";
import { listModels } from "../llm/models.ts";
import { listPrompts, setPrompt } from "../llm/prompts.ts";
import { storedReport } from "../store/reports/stored-reports.ts";
import type { Services } from "../store/services.ts";
import { setModelAllowed } from "./allow-model.ts";
import { judgesReport } from "./judging/judge-report.ts";
import { getJudge } from "./judging/judged-solutions.ts";
import { necessityOfSolution, necessityReport } from "./necessity-report.ts";
import type { RunJobInput } from "./run-job.ts";
import { createRun, describeRun, listRuns, modelFor, startRunJob } from "./runs.ts";

function startJob(
  { jobs, project, user }: Services & { project: { id: number }; user: { name: string } },
  input: RunJobInput,
): Job {
  return jobs.start({ kind: "run", projectId: project.id, actor: user.name, input });
}

export const runHandlers: Handlers<typeof runRoutes> = {
  "GET /models": ({ db }) => listModels(db),
  "GET /projects/{name}/models": ({ db, project, role }) => usableModels(db, project.id, role),
  "PUT /projects/{name}/models/{model}": ({ db, project, user, params, body }) => {
    setModelAllowed(db, user.name, project.id, params.model, body.allowed);
    return OK;
  },

  "GET /projects/{name}/prompts": ({ db, project }) => listPrompts(db, project.id),

  "PUT /projects/{name}/prompts/{prompt}": ({ db, project, user, params, body }) => {
    setPrompt(db, project.id, user.name, params.prompt, body.text, body.basedOn);
    return OK;
  },

  "POST /projects/{name}/run-plans": (context) => {
    assertMayUseModel(context.db, context.project.id, context.role, context.body.model);
    modelFor(context.db, context.body);
    return startJob(context, { plan: context.body });
  },

  "POST /projects/{name}/runs": ({ db, jobs, project, user, role, body }) => {
    assertMayUseModel(db, project.id, role, body.model);
    const run = createRun(db, project.id, user.name, body);
    startRunJob({ db, jobs }, run);
    return describeRun(db, run.id);
  },

  "GET /projects/{name}/runs": ({ db, project }) => listRuns(db, project.id),

  "GET /projects/{name}/judges": (context) => storedReport(context, context.project, judgesReport),

  "POST /projects/{name}/judges/{scorer}/triage": (context) => {
    const { db, project, params, body } = context;
    return startJob(context, { triage: getJudge(db, project.id, params.scorer).name, options: body });
  },

  "POST /projects/{name}/judges/{scorer}/labels": (context) =>
    startJob(context, { labels: getJudge(context.db, context.project.id, context.params.scorer).name }),

  "GET /projects/{name}/necessity": (context) => storedReport(context, context.project, necessityReport),

  "GET /projects/{name}/necessity/{solution}": ({ db, project, params }) =>
    necessityOfSolution(db, project, Number(params.solution)),
};
