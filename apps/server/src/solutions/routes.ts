import type { solutionRoutes } from "@stepmark/core";
import type { Handlers } from "../http/handlers.ts";
import { changeInBulk } from "./change-in-bulk.ts";
import { describeSolution } from "./describe-solution.ts";
import { countSolutions, listSolutions } from "./list-solutions.ts";

export const solutionHandlers: Handlers<typeof solutionRoutes> = {
  "GET /projects/{name}/solutions": ({ db, project, query }) => listSolutions(db, project, query),

  "GET /projects/{name}/solution-count": ({ db, project, query }) => countSolutions(db, project, query),

  "POST /projects/{name}/solution-changes": ({ db, user, project, body }) =>
    changeInBulk(db, user.name, project, body),

  "GET /projects/{name}/solutions/{id}": ({ db, project, params }) =>
    describeSolution(db, project, Number(params.id)),
};
