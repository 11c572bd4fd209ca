import { type accountRoutes, UserError } from "@stepmark/core";
import { credentials, users, write } from "@stepmark/db";
import { desc, eq } from "drizzle-orm";
import { signOnSettings } from "../environment.ts";
import { type Handlers, OK } from "../http/handlers.ts";
import { senderOf } from "../http/limits.ts";
import { logEvent, warnIfUnencrypted } from "../http/log.ts";
import { findUser } from "../store/users.ts";
import { checkPassword } from "./check-password.ts";
import { createCredential, endSignIns, revokeCredential } from "./credentials.ts";
import { assertHardToGuess } from "./guessable-passwords.ts";
import { checkLink, linkNeedsSignOn, redeemLink } from "./links.ts";
import { hashPassword } from "./passwords.ts";
import { describeMe, signIn } from "./sign-in.ts";
import { clearSignInCookie } from "./sign-in-cookie.ts";
import { isSignOnRequired, signOnRequired } from "./sign-on/require-sign-on.ts";

export const accountHandlers: Handlers<typeof accountRoutes> = {
  "POST /links/check": ({ db, body }) => {
    const user = checkLink(db, body.secret);
    const signOn = user && signOnSettings() && (linkNeedsSignOn(db, body.secret) ? "required" : "offered");
    return { name: user?.name ?? null, ...(signOn && { signOn }) };
  },

  "POST /links/use": async ({ db, body, request, reply }) => {
    if (linkNeedsSignOn(db, body.secret)) throw signOnRequired();
    const user = await redeemLink(db, body.secret, body.name, body.password, senderOf(request));
    request.account = user.name;
    warnIfUnencrypted(request);
    return signIn(db, reply, user, "a link");
  },

  "POST /sign-in": async ({ db, body, request, reply }) => {
    request.account = findUser(db, body.name)?.name;
    if (isSignOnRequired(db)) throw signOnRequired();
    const user = await checkPassword(db, body.name, body.password, senderOf(request));
    warnIfUnencrypted(request);
    return signIn(db, reply, user, "a password");
  },

  "POST /sign-out": ({ db, user, credentialId, request, reply }) => {
    revokeCredential(db, user.id, credentialId);
    clearSignInCookie(reply);
    logEvent(request, "signed out");
    return OK;
  },

  "GET /me": ({ db, user }) => describeMe(db, user),

  "PUT /me/password": async ({ db, user, credentialId, body, request }) => {
    await assertHardToGuess(body.password, user.name);
    const checked = await checkPassword(db, user.name, body.current, senderOf(request)).catch((error) => {
      if (error.code !== "wrong-password") throw error;
      throw new UserError(error.code, "This is not your current password.", error.status).about("current");
    });
    const passwordHash = await hashPassword(body.password, senderOf(request));
    write(db, () => {
      // Otherwise whoever had stolen the password could undo the reset that was meant to shut them out.
      if (findUser(db, user.name)?.passwordHash !== checked.passwordHash)
        throw new UserError("wrong-password", "The password has just been reset or changed.", 401);
      db.update(users).set({ passwordHash }).where(eq(users.id, user.id)).run();
      endSignIns(db, user.id, credentialId);
    });
    logEvent(request, "changed password");
    warnIfUnencrypted(request);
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

  "POST /me/tokens": ({ db, user, body, request }) => {
    const token = createCredential(db, user.id, "token", body.label);
    logEvent(request, "made a token");
    return { token };
  },

  "DELETE /me/credentials/{id}": ({ db, user, params, request }) => {
    if (!revokeCredential(db, user.id, Number(params.id)))
      throw new UserError("not-found", "You have no such sign-in or token.", 404);
    logEvent(request, "revoked a credential");
    return OK;
  },
};
