import { type Invitations, type inviteSchema, UserError } from "@stepmark/core";
import { credentials, type Db, type User, users, write, writeInTurns } from "@stepmark/db";
import { eq } from "drizzle-orm";
import type { z } from "zod";
import { isLoopback } from "../../http/public-address.ts";
import { logChange } from "../../store/audit-log.ts";
import { setMembership } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { createUser, findUser, getUser } from "../../store/users.ts";
import { createEventLoopYielder } from "../../store/yield-event-loop.ts";
import { createCredential } from "../credentials.ts";
import { createLink } from "../links.ts";
import { assertNoRoleChanges, endAdminRole, presentRole } from "./change-role.ts";

type Request = Omit<z.infer<typeof inviteSchema>, "changeRoles"> & {
  changeRoles?: boolean;
  /** A manager gets a way in only to the accounts that this request makes. */
  byManager?: boolean;
};

/**
 * Makes the accounts that are missing and gives everyone the role. An admin's role covers all projects.
 * A refusal comes before anything is written. The rest is written in turns, so that a long list holds nobody up.
 */
export async function invitePeople(
  db: Db,
  actor: string,
  base: URL,
  project: Project | null,
  request: Request,
): Promise<Invitations> {
  const { names, role = "annotator", byManager = false } = request;
  const accounts = await checkInvitations(db, project, request);

  function invite(name: string): Invitations["people"][number] {
    const known = findUser(db, name);
    const from = known && presentRole(db, project, known);
    const givesAccess = !(known && byManager);
    const withToken = givesAccess && request.withToken;
    const formerRole = from && from !== role ? from : undefined;
    const user = known ?? createUser(db, name, role === "admin");
    if (user.isAdmin && role !== "admin" && project) endAdminRole(db, user, project);
    if (role === "admin") db.update(users).set({ isAdmin: true }).where(eq(users.id, user.id)).run();
    if (project) setMembership(db, project.id, user.id, role);
    logChange(
      db,
      role === "admin" || formerRole === "admin" ? null : (project?.id ?? null),
      actor,
      "people",
      `${formerRole ? `Changed ${user.name} from ${formerRole} to` : `Added ${user.name} as`} ${role}${withToken ? ", with an API token" : ""}.`,
    );
    const oneTime = givesAccess && user.passwordHash === null && user.signOnSubject === null;
    const link = oneTime ? createLink(db, base, user.id) : base.href;
    return {
      name: user.name,
      link,
      oneTime,
      ...(formerRole && { formerRole }),
      ...(withToken && { token: createCredential(db, user.id, "token", `Made by ${actor}`) }),
    };
  }

  // Admins go first and together, since taking the role from the last of them is refused.
  const adminNames = names.filter((name) => accounts.get(name)?.isAdmin);
  const admins = write(db, () => new Map(adminNames.map((name) => [name, invite(name)])));
  const people = await writeInTurns(db, names, (name) => admins.get(name) ?? invite(name));
  return { people, warning: loopbackWarning(base) };
}

/** Refuses a list that cannot be invited. Gives the accounts that exist, by the names in the list. */
async function checkInvitations(
  db: Db,
  project: Project | null,
  { names, role, changeRoles = true, byManager }: Request,
): Promise<Map<string, User>> {
  const [seen, known] = [new Set<string>(), new Map<string, User>()];
  const yieldEventLoop = createEventLoopYielder();
  for (const name of names) {
    if (seen.has(name.toLowerCase()))
      throw new UserError("invalid", `${name} is in the list twice.`).about("names");
    seen.add(name.toLowerCase());
    const user = findUser(db, name);
    if (user) known.set(name, user);
    await yieldEventLoop();
  }
  if (byManager && (role === "admin" || [...known.values()].some((user) => user.isAdmin)))
    throw new UserError("forbidden", "Only an admin may make an admin, or change an admin's role.", 403);
  if (!changeRoles) assertNoRoleChanges(db, project, [...known.values()], role ?? "annotator");
  for (const user of known.values()) {
    if (user.disabledAt !== null)
      throw new UserError("disabled", `${user.name} is disabled. Enable the account first.`, 409).about(
        "names",
      );
    if (user.isAdmin && role !== "admin" && !(role && project))
      throw new UserError(
        "is-admin",
        `${user.name} is an admin, and so belongs to every project. To change that, name a role and a project.`,
        409,
      );
  }
  return known;
}

/** For a forgotten password or a stolen one, so everything that let anyone in is revoked. */
export function resetPerson(
  db: Db,
  actor: string,
  base: URL,
  name: string,
  skipsSignOn = false,
): Invitations {
  return write(db, () => {
    const user = getUser(db, name);
    if (user.disabledAt !== null)
      throw new UserError("disabled", `${user.name} is disabled. Enable the account first.`, 409);
    db.update(users)
      .set({ passwordHash: null, signOnIssuer: null, signOnSubject: null })
      .where(eq(users.id, user.id))
      .run();
    db.delete(credentials).where(eq(credentials.userId, user.id)).run();
    logChange(db, null, actor, "people", `Reset the password, sign-ins and tokens of ${user.name}.`);
    return {
      people: [{ name: user.name, link: createLink(db, base, user.id, skipsSignOn), oneTime: true }],
      warning: loopbackWarning(base),
    };
  });
}

export function loopbackWarning({ hostname }: URL): string | null {
  if (!isLoopback(hostname)) return null;
  return `These links point at ${hostname}, so they work only on the server's own machine. For people elsewhere, put an HTTPS proxy in front, or on a trusted network serve with --host 0.0.0.0, and set STEPMARK_PUBLIC_URL to the address that they use.`;
}
