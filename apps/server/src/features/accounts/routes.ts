import { type accountRoutes, type Me, UserError } from "@stepmark/core";
import { credentials, type Db, type User, users, write } from "@stepmark/db";
import { desc, eq } from "drizzle-orm";
import type { FastifyReply } from "fastify";
import { type Handlers, OK } from "../../http/handlers.ts";
import { clearSignInCookie, setSignInCookie } from "../../http/sign-in-cookie.ts";
import { projectsOf } from "../people/members.ts";
import { checkPassword } from "./check-password.ts";
import { createCredential, endSignIns, revokeCredential } from "./credentials.ts";
import { checkLink, redeemLink } from "./links.ts";
import { hashPassword } from "./passwords.ts";

function describeMe(db: Db, user: User): Me {
  return { name: user.name, isAdmin: user.isAdmin, projects: projectsOf(db, user) };
}

function signIn(db: Db, reply: FastifyReply, user: User): Me {
  setSignInCookie(reply, createCredential(db, user.id, "sign-in", `From ${reply.request.ip}`));
  return describeMe(db, user);
}

export const accountHandlers: Handlers<typeof accountRoutes> = {
  "POST /links/check": ({ db, body }) => ({ name: checkLink(db, body.secret)?.name ?? null }),

  "POST /links/use": async ({ db, body, reply }) =>
    signIn(db, reply, await redeemLink(db, body.secret, body.name, body.password)),

  "POST /sign-in": async ({ db, body, request, reply }) =>
    signIn(db, reply, await checkPassword(db, body.name, body.password, request.ip)),

  "POST /sign-out": ({ db, user, credentialId, reply }) => {
    revokeCredential(db, user.id, credentialId);
    clearSignInCookie(reply);
    return OK;
  },

  "GET /me": ({ db, user }) => describeMe(db, user),

  "PUT /me/password": async ({ db, user, credentialId, body, request }) => {
    await checkPassword(db, user.name, body.current, request.ip);
    const passwordHash = await hashPassword(body.password);
    write(db, () => {
      db.update(users).set({ passwordHash }).where(eq(users.id, user.id)).run();
      endSignIns(db, user.id, credentialId);
    });
    return OK;
  },

  "GET /me/credentials": ({ db, user, credentialId }) =>
    db
      .select()
      .from(credentials)
      .where(eq(credentials.userId, user.id))
      .orderBy(desc(credentials.id))
      .all()
      .map((row) => ({ ...row, current: row.id === credentialId })),

  "POST /me/tokens": ({ db, user, body }) => ({ token: createCredential(db, user.id, "token", body.label) }),

  "DELETE /me/credentials/{id}": ({ db, user, params }) => {
    if (revokeCredential(db, user.id, Number(params.id))) return OK;
    throw new UserError("not-found", "You have no such sign-in or token.", 404);
  },
};
