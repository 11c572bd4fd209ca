import { DAY_MS, UserError } from "@stepmark/core";
import { type Db, failedSignIns, links, type User, users, write } from "@stepmark/db";
import { and, eq, gt, isNull } from "drizzle-orm";
import { logChange } from "../store/audit-log.ts";
import { createUser, findUser, isParticipant } from "../store/users.ts";
import { nameKey } from "./check-password.ts";
import { assertHardToGuess } from "./guessable-passwords.ts";
import { hashPassword } from "./passwords.ts";
import { hashSecret, newSecret } from "./secrets.ts";
import { isSignOnRequired } from "./sign-on/require-sign-on.ts";

const LINK_DAYS = 7;

/** A one-time link for a person, or with null for creating the first admin. It replaces any earlier one. */
export function createLink(db: Db, base: URL, userId: number | null, skipsSignOn = false): string {
  const secret = newSecret();
  write(db, () => {
    db.delete(links)
      .where(userId === null ? isNull(links.userId) : eq(links.userId, userId))
      .run();
    db.insert(links)
      .values({
        secretHash: hashSecret(secret),
        userId,
        skipsSignOn,
        expiresAt: Date.now() + LINK_DAYS * DAY_MS,
      })
      .run();
  });
  return new URL(`welcome#${secret}`, base).href;
}

export function hasAdmin(db: Db): boolean {
  return db.select({ id: users.id }).from(users).where(eq(users.isAdmin, true)).get() !== undefined;
}

/** The person whom a link is for, or null for the first admin's. */
export function checkLink(db: Db, secret: string): User | null {
  const found = db
    .select({ user: users })
    .from(links)
    .leftJoin(users, eq(users.id, links.userId))
    .where(and(eq(links.secretHash, hashSecret(secret)), gt(links.expiresAt, Date.now())))
    .get();
  if (!found || (found.user ? found.user.disabledAt !== null : hasAdmin(db))) {
    const message = `This link has been used, replaced, or is more than ${LINK_DAYS} days old. Sign in, or ask an admin for a new one.`;
    throw new UserError("bad-link", message, 410);
  }
  return found.user;
}

/** Whether the link may be used only by signing on. A crowd's people have no account at the provider. */
export function linkNeedsSignOn(db: Db, secret: string): boolean {
  if (!isSignOnRequired(db)) return false;
  const link = db
    .select()
    .from(links)
    .where(eq(links.secretHash, hashSecret(secret)))
    .get();
  return !!link?.userId && !link.skipsSignOn && !isParticipant(db, link.userId);
}

export async function redeemLink(
  db: Db,
  secret: string,
  name: string | undefined,
  password: string,
  address: string,
): Promise<User> {
  await assertHardToGuess(password, checkLink(db, secret)?.name ?? name ?? "");
  const passwordHash = await hashPassword(password, address);
  return write(db, () => {
    // Checked again, since it may have been used while the password was hashed.
    const user = checkLink(db, secret) ?? createFirstAdmin(db, name);
    db.delete(links)
      .where(eq(links.secretHash, hashSecret(secret)))
      .run();
    db.update(users).set({ passwordHash }).where(eq(users.id, user.id)).run();
    db.delete(failedSignIns)
      .where(eq(failedSignIns.name, nameKey(user.name)))
      .run();
    return { ...user, passwordHash };
  });
}

function createFirstAdmin(db: Db, name: string | undefined): User {
  if (!name) throw new UserError("invalid", "The first admin needs a name.");
  if (findUser(db, name))
    throw new UserError("name-taken", `Someone is called ${name} already. Choose another name.`, 409).about(
      "name",
    );
  logChange(db, null, name, "people", "Created the first admin.");
  return createUser(db, name, true);
}
