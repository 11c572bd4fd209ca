import { setTimeout as sleep } from "node:timers/promises";
import type { jobRoutes } from "@stepmark/core";
import { type Handlers, OK } from "../http/handlers.ts";
import { describeJob, listJobs } from "../store/jobs/describe-jobs.ts";
import { askToCancel, getJob } from "../store/jobs/jobs.ts";

export const jobHandlers: Handlers<typeof jobRoutes> = {
  "GET /jobs/{id}": async ({ db, jobs, params, query, request }) => {
    const until = performance.now() + query.wait * 1000;
    for (;;) {
      const job = describeJob(db, params.id);
      const waited = performance.now() >= until || request.socket.destroyed || jobs.closing;
      if (job.state !== "running" || waited) return job;
      await sleep(50);
    }
  },

  "POST /jobs/{id}/cancel": ({ db, params }) => {
    askToCancel(db, getJob(db, params.id).id);
    return OK;
  },

  "POST /projects/{name}/reports": ({ jobs, user, project, body }) =>
    jobs.start({ kind: "report", projectId: project.id, actor: user.name, input: body }),

  "GET /projects/{name}/jobs": ({ db, project, query }) => listJobs(db, project.id, query),
};
