import { type AccessRule, isAtLeast, type Role, UserError } from "@stepmark/core";
import type { Db, User } from "@stepmark/db";
import type { FastifyRequest } from "fastify";
import { findCaller } from "../accounts/credentials.ts";
import { signInSecretOf } from "../accounts/sign-in-cookie.ts";
import type { Caller } from "../http/handlers.ts";
import { findJob } from "../store/jobs/jobs.ts";
import { roleIn } from "../store/members.ts";
import { findProject, findRenamedProject, getProject, type Project } from "../store/projects.ts";

export type Grant = Partial<Caller & { project: Project; role: Role }>;

/** Decides whether a request may go on. A route that declares no `access` is closed to everyone. */
export function authorise(
  db: Db,
  request: FastifyRequest,
  { access, projectFrom }: Partial<AccessRule>,
): Grant {
  if (access === "public") return {};
  const caller = authenticate(db, request);
  if (access === undefined) throw new UserError("forbidden", "This route is closed.", 403);
  if (access === "signed-in") return caller;

  const { name, id = "" } = request.params as { name?: string; id?: string };
  if (name !== undefined) assertNotRenamed(db, caller.user, name);
  if (caller.user.isAdmin)
    return { ...caller, role: "admin", project: name === undefined ? undefined : getProject(db, name) };
  if (access === "admin") throw new UserError("forbidden", "Only an admin may do this.", 403);

  if (projectFrom === "job") {
    if (mayFollowJob(db, caller.user, id, access)) return caller;
    throw new UserError("forbidden", "This is no job of a project that you manage.", 403);
  }

  // The same answer whether or not the project exists.
  const project = findProject(db, name ?? "");
  const role = project && roleIn(db, project.id, caller.user);
  if (!role)
    throw new UserError("forbidden", "You are not a member of this project. Ask an admin to add you.", 403);
  if (!isAtLeast(role, access))
    throw new UserError(
      "forbidden",
      `Only ${access === "reviewer" ? "a reviewer, " : ""}a manager or an admin may do this.`,
      403,
    );
  return { ...caller, project, role };
}

function mayFollowJob(db: Db, user: User, id: string, access: Role): boolean {
  const job = findJob(db, id);
  if (!job) return false;
  // A deletion outlives its project, and with it the role of whoever started it.
  if (job.projectId === null) return job.kind === "deletion" && job.actor === user.name;
  return isAtLeast(roleIn(db, job.projectId, user), access);
}

/** Tells a project's own people, and nobody else, what it is now called. */
function assertNotRenamed(db: Db, user: User, name: string): void {
  const renamed = findRenamedProject(db, name);
  if (!renamed || !(user.isAdmin || roleIn(db, renamed.id, user))) return;
  const error = new UserError(
    "renamed",
    `The project ${name} has been renamed to ${renamed.name}.`,
    user.isAdmin ? 404 : 403,
  );
  throw Object.assign(error, { current: renamed.name });
}

function authenticate(db: Db, request: FastifyRequest): Caller {
  const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? "")?.[1];
  const secret = token ?? signInSecretOf(request);
  const caller = secret && findCaller(db, token ? "token" : "sign-in", secret);
  if (!caller) {
    const message = token
      ? "This API token is unknown or has been revoked."
      : "Sign in, or send an API token as `Authorization: Bearer TOKEN`.";
    throw new UserError("not-signed-in", message, 401);
  }
  request.account = caller.user.name;
  // Another site can make a browser send the cookie, but cannot add a header without CORS, which is off.
  if (!token && !["GET", "HEAD"].includes(request.method) && request.headers["x-stepmark-request"] !== "1") {
    throw new UserError(
      "cross-site",
      "A change made with a cookie needs the header `X-Stepmark-Request: 1`.",
      403,
    );
  }
  return caller;
}
