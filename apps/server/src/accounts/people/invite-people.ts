import { type Invitations, type inviteSchema, UserError } from "@stepmark/core";
import { credentials, type Db, users, write } from "@stepmark/db";
import { eq } from "drizzle-orm";
import type { z } from "zod";
import { isLoopback } from "../../http/public-address.ts";
import { logChange } from "../../store/audit-log.ts";
import { setMembership } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { createUser, findUser, getUser } from "../../store/users.ts";
import { createCredential } from "../credentials.ts";
import { createLink } from "../links.ts";
import { assertNoRoleChanges, endAdminRole, presentRole } from "./change-role.ts";

/** Makes the accounts that are missing and gives everyone the role. An admin's role covers all projects. */
export function invitePeople(
  db: Db,
  actor: string,
  base: URL,
  project: Project | null,
  {
    names,
    role: named,
    withToken,
    changeRoles = true,
  }: Omit<z.infer<typeof inviteSchema>, "changeRoles"> & { changeRoles?: boolean },
): Invitations {
  const role = named ?? "annotator";
  const repeated = names.find(
    (name, index) => names.findIndex((other) => other.toLowerCase() === name.toLowerCase()) < index,
  );
  if (repeated) throw new UserError("invalid", `${repeated} is in the list twice.`).about("names");

  const people = write(db, () => {
    if (!changeRoles)
      assertNoRoleChanges(
        db,
        project,
        names.flatMap((name) => findUser(db, name) ?? []),
        role,
      );
    return names.map((name) => {
      const known = findUser(db, name);
      const from = known && presentRole(db, project, known);
      const formerRole = from && from !== role ? from : undefined;
      const user = known ?? createUser(db, name, role === "admin");
      if (user.disabledAt !== null)
        throw new UserError("disabled", `${user.name} is disabled. Enable the account first.`, 409).about(
          "names",
        );
      if (user.isAdmin && role !== "admin") {
        if (!named || !project)
          throw new UserError(
            "is-admin",
            `${user.name} is an admin, and so belongs to every project. To change that, name a role and a project.`,
            409,
          );
        endAdminRole(db, user, project);
      }
      if (role === "admin") db.update(users).set({ isAdmin: true }).where(eq(users.id, user.id)).run();
      if (project) setMembership(db, project.id, user.id, role);
      logChange(
        db,
        role === "admin" || formerRole === "admin" ? null : (project?.id ?? null),
        actor,
        "people",
        `${formerRole ? `Changed ${user.name} from ${formerRole} to` : `Added ${user.name} as`} ${role}${withToken ? ", with an API token" : ""}.`,
      );
      const oneTime = user.passwordHash === null;
      const link = oneTime ? createLink(db, base, user.id) : base.href;
      return {
        name: user.name,
        link,
        oneTime,
        ...(formerRole && { formerRole }),
        ...(withToken && { token: createCredential(db, user.id, "token", `Made by ${actor}`) }),
      };
    });
  });
  return { people, warning: loopbackWarning(base) };
}

/** For a forgotten password or a stolen one, so everything that let anyone in is revoked. */
export function resetPerson(db: Db, actor: string, base: URL, name: string): Invitations {
  return write(db, () => {
    const user = getUser(db, name);
    if (user.disabledAt !== null)
      throw new UserError("disabled", `${user.name} is disabled. Enable the account first.`, 409);
    db.update(users).set({ passwordHash: null }).where(eq(users.id, user.id)).run();
    db.delete(credentials).where(eq(credentials.userId, user.id)).run();
    logChange(db, null, actor, "people", `Reset the password, sign-ins and tokens of ${user.name}.`);
    return {
      people: [{ name: user.name, link: createLink(db, base, user.id), oneTime: true }],
      warning: loopbackWarning(base),
    };
  });
}

function loopbackWarning({ hostname }: URL): string | null {
  if (!isLoopback(hostname)) return null;
  return `These links point at ${hostname}, so they work only on the server's own machine. For people elsewhere, put an HTTPS proxy in front, or on a trusted network serve with --host 0.0.0.0, and set STEPMARK_PUBLIC_URL to the address that they use.`;
}
