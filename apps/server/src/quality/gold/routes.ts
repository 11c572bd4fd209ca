import { type goldRoutes, UserError } from "@stepmark/core";
import type { Handlers } from "../../http/handlers.ts";
import { getGold } from "../../store/golds.ts";
import { storedReport } from "../../store/reports/stored-reports.ts";
import { getSolution, loadReferenceSolution, loadTask } from "../../store/solutions.ts";
import { confirmAllGold, editGold } from "./edit-gold.ts";
import { describeGold, listGold } from "./list-gold.ts";
import { drawUntouched, endPilot, startPilot } from "./pilot.ts";
import { goldReport } from "./summarise-gold.ts";
import { writeGold } from "./write-gold.ts";

export const goldHandlers: Handlers<typeof goldRoutes> = {
  "GET /projects/{name}/gold": ({ db, project, query }) => listGold(db, project, query.show, query.before),

  "GET /projects/{name}/gold-summary": ({ db, jobs, project }) =>
    storedReport({ db, jobs }, project, goldReport),

  "GET /projects/{name}/gold/{id}": ({ db, project, params }) => {
    const [id] = params.id === "random" ? drawUntouched(db, project.id, 1) : [Number(params.id)];
    if (id === undefined)
      throw new UserError(
        "not-found",
        "No unlabelled solution is left. Import more, or type a new one.",
        404,
      );
    const solution = getSolution(db, project.id, id);
    const [row] = describeGold(db, project, [id]);
    return {
      id,
      task: loadTask(db, id, { project: project.name }),
      referenceSolution: loadReferenceSolution(db, solution),
      gold: row ? { ...row, verdict: getGold(db, project.id, id).verdict } : null,
    };
  },

  "POST /projects/{name}/gold": ({ db, user, project, body }) => ({
    id: writeGold(db, user.name, project, body),
  }),

  "PATCH /projects/{name}/gold/{id}": ({ db, user, project, params, body }) =>
    editGold(db, user.name, project, Number(params.id), body),

  "POST /projects/{name}/gold-confirmation": ({ db, user, project }) => ({
    confirmed: confirmAllGold(db, user.name, project),
  }),

  "POST /projects/{name}/gold-promotions": ({ jobs, user, project, body }) =>
    jobs.run<{ promoted: number }>({
      kind: "promotion",
      projectId: project.id,
      actor: user.name,
      input: body,
    }),

  "POST /projects/{name}/pilot": ({ db, user, project, body }) => ({
    solutions: startPilot(db, user.name, project, body.count),
  }),

  "DELETE /projects/{name}/pilot": ({ db, user, project }) => ({
    solutions: endPilot(db, user.name, project),
  }),
};
