import type { Me } from "@stepmark/core";
import { type Db, type User, write } from "@stepmark/db";
import type { FastifyReply, FastifyRequest } from "fastify";
import { logEvent } from "../http/log.ts";
import { projectsOf } from "../store/members.ts";
import { isParticipant } from "../store/users.ts";
import { createCredential, findCaller, revokeCredential } from "./credentials.ts";
import { setSignInCookie, signInSecretOf } from "./sign-in-cookie.ts";

export function describeMe(db: Db, user: User): Me {
  const participant = isParticipant(db, user.id);
  return {
    name: user.name,
    isAdmin: user.isAdmin,
    projects: projectsOf(db, user),
    ...(user.signOnSubject !== null && { signsOn: true }),
    ...(user.passwordHash === null && (user.signOnSubject !== null || participant) && { noPassword: true }),
    ...(participant && { participant: true }),
  };
}

/** For a public route: whom this browser is signed in as, if anyone. */
export function signedInAs(db: Db, request: FastifyRequest): ReturnType<typeof findCaller> {
  return findCaller(db, "sign-in", signInSecretOf(request) ?? "");
}

/** Ends the sign-in that this browser had, if any, and begins another. */
export function signIn(db: Db, reply: FastifyReply, user: User, how: string): Me {
  const { request } = reply;
  const secret = write(db, () => {
    const earlier = signedInAs(db, request);
    if (earlier) revokeCredential(db, earlier.user.id, earlier.credentialId);
    return createCredential(db, user.id, "sign-in", `From ${request.ip}`);
  });
  setSignInCookie(reply, secret);
  request.account = user.name;
  logEvent(request, `signed in with ${how}`);
  return describeMe(db, user);
}
