import { type imageRoutes, UserError } from "@stepmark/core";
import type { Db, Solution } from "@stepmark/db";
import type { FastifyReply } from "fastify";
import type { Handlers } from "../http/handlers.ts";
import { openCase } from "../quality/review/review-case.ts";
import { getOwnAssignment } from "../store/assignments.ts";
import { findImageOf } from "../store/images/stored-images.ts";
import { getSolution } from "../store/solutions.ts";

export const imageHandlers: Handlers<typeof imageRoutes> = {
  "GET /assignments/{id}/images/{image}": ({ db, user, params, reply }) => {
    const { projectId, solutionId } = getOwnAssignment(db, user, params.id);
    return sendImage(db, getSolution(db, projectId, solutionId), params.image, reply);
  },

  "GET /projects/{name}/solutions/{id}/images/{image}": ({ db, project, user, role, params, reply }) => {
    if (role === "reviewer") openCase(db, project, user, Number(params.id));
    return sendImage(db, getSolution(db, project.id, Number(params.id)), params.image, reply);
  },
};

function sendImage(db: Db, solution: Solution, hash: string, reply: FastifyReply): FastifyReply {
  const file = findImageOf(db, solution, hash);
  if (!file) throw new UserError("not-found", "This solution has no such picture.", 404);
  // The browser keeps what it fetched ahead, for this sign-in alone.
  const caching = { "cache-control": "private, max-age=86400, immutable", vary: "cookie, authorization" };
  return reply.headers(caching).type(file.mediaType).send(file.bytes);
}
