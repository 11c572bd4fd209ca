import { describeReset, type Invitations, type inviteSchema, UserError } from "@stepmark/core";
import { type Db, type User, users, write, writeInTurns } from "@stepmark/db";
import { eq } from "drizzle-orm";
import type { z } from "zod";
import { isLoopback } from "../../http/public-address.ts";
import { logChange } from "../../store/audit-log.ts";
import { setMembership } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { createUser, findUser, getUser } from "../../store/users.ts";
import { createEventLoopYielder } from "../../store/yield-event-loop.ts";
import { createCredential, revokeEveryWayIn } from "../credentials.ts";
import { createLink } from "../links.ts";
import { assertNoRoleChanges, endAdminRole, presentRole } from "./change-role.ts";
import { managerWhoWouldGain, noteManagersAccess } from "./managers-access.ts";

type Request = Omit<z.infer<typeof inviteSchema>, "changeRoles"> & {
  changeRoles?: boolean;
  /** A manager gets a way in only to the accounts that this request makes. */
  byManager?: User;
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
  const { names, role = "annotator", byManager } = request;
  const accounts = await checkInvitations(db, project, request);

  function invite(name: string): Invitations["people"][number] {
    const known = findUser(db, name);
    const from = known && presentRole(db, project, known);
    const givesAccess = !(known && byManager);
    const withToken = givesAccess && request.withToken;
    const formerRole = from && from !== role ? from : undefined;
    const user = known ?? createUser(db, name, role === "admin");
    if (!known && byManager) noteManagersAccess(db, user, byManager);
    const resetFor = managerToShutOut(db, project, user, request)?.name;
    if (resetFor) {
      revokeEveryWayIn(db, user.id);
      logChange(db, null, actor, "people", describeReset(user.name, resetFor));
    }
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
    const oneTime =
      givesAccess && (!!resetFor || (user.passwordHash === null && user.signOnSubject === null));
    const link = oneTime ? createLink(db, base, user.id) : base.href;
    return {
      name: user.name,
      link,
      oneTime,
      ...(formerRole && { formerRole }),
      ...(resetFor && { resetFor }),
      ...(withToken && { token: createCredential(db, user.id, "token", `Made by ${actor}`) }),
    };
  }

  // Admins go first and together, since taking the role from the last of them is refused.
  const adminNames = names.filter((name) => accounts.get(name)?.isAdmin);
  const admins = write(db, () => new Map(adminNames.map((name) => [name, invite(name)])));
  const people = await writeInTurns(db, names, (name) => admins.get(name) ?? invite(name));
  return { people, warning: loopbackWarning(base) };
}

/** The manager on whose account this person must be reset first. Only an admin resets, so a manager is refused. */
function managerToShutOut(
  db: Db,
  project: Project | null,
  user: User,
  { role = "annotator", byManager }: Request,
): User | undefined {
  const manager = managerWhoWouldGain(db, project, user, role);
  if (manager && byManager)
    throw new UserError(
      "forbidden",
      `Ask an admin to give ${user.name} this role. Their account was made by someone who does not manage this project, and needs a new link first.`,
      403,
    ).about("names");
  return manager;
}

/** Refuses a list that cannot be invited. Gives the accounts that exist, by the names in the list. */
async function checkInvitations(
  db: Db,
  project: Project | null,
  request: Request,
): Promise<Map<string, User>> {
  const { names, role, changeRoles = true, byManager } = request;
  const resets: string[] = [];
  const [seen, known] = [new Set<string>(), new Map<string, User>()];
  const yieldEventLoop = createEventLoopYielder();
  for (const name of names) {
    if (seen.has(name.toLowerCase()))
      throw new UserError("invalid", `${name} is in the list twice.`).about("names");
    seen.add(name.toLowerCase());
    const user = findUser(db, name);
    if (user) known.set(name, user);
    const manager = user && managerToShutOut(db, project, user, request);
    if (manager)
      resets.push(
        `${user.name} would need a new link, and lose their password and tokens, since the manager ${manager.name} could have kept a way into the account.`,
      );
    await yieldEventLoop();
  }
  if (byManager && (role === "admin" || [...known.values()].some((user) => user.isAdmin)))
    throw new UserError("forbidden", "Only an admin may make an admin, or change an admin's role.", 403);
  if (!changeRoles) assertNoRoleChanges(db, project, [...known.values()], role ?? "annotator", resets);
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
    revokeEveryWayIn(db, user.id);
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
