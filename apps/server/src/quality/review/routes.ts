import type { reviewRoutes } from "@stepmark/core";
import { type Handlers, OK } from "../../http/handlers.ts";
import { decideCase } from "./decide-case.ts";
import { openCase } from "./review-case.ts";
import { reviewQueue } from "./review-queue.ts";
import { claimSpotChecks } from "./spot-checks.ts";

export const reviewHandlers: Handlers<typeof reviewRoutes> = {
  "GET /projects/{name}/review": ({ db, project, user, query }) => reviewQueue(db, project, user, query.show),

  "GET /projects/{name}/review/{id}": ({ db, project, user, params }) =>
    openCase(db, project, user, Number(params.id)),

  "PUT /projects/{name}/review/{id}": ({ db, project, user, params, body }) => {
    decideCase(db, project, user, Number(params.id), body);
    return OK;
  },

  "POST /projects/{name}/spot-checks/claim": ({ db, project, user, body }) =>
    claimSpotChecks(db, project, user, body.count),
};
