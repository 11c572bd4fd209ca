import { type SignOnProblem, UserError } from "@stepmark/core";
import { countRows, credentials, type Db, links, type User, users, write } from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import { logChange } from "../../store/audit-log.ts";
import { findUser } from "../../store/users.ts";
import { checkLink } from "../links.ts";
import type { Identity } from "./provider.ts";

export function refusal(problem: SignOnProblem): UserError {
  return new UserError(problem, "A sign-on was refused.", 403);
}

/** Only people who were invited get in. They are matched once, by their sign-in, their link or a verified email, and then by issuer and subject. */
export async function matchPerson(
  db: Db,
  identity: Identity,
  { link, signedIn }: { link?: string; signedIn?: User },
): Promise<User> {
  const { issuer, subject } = identity;
  const findKnown = (): User | undefined =>
    db
      .select()
      .from(users)
      .where(and(eq(users.signOnIssuer, issuer), eq(users.signOnSubject, subject)))
      .get();
  const email = signedIn || link || findKnown() ? null : await identity.email();

  return write(db, () => {
    const known = findKnown();
    const user = signedIn ?? (link ? checkLink(db, link) : (known ?? invitedAs(db, issuer, email)));
    if (!user) throw refusal("bad-link");
    if (known && known.id !== user.id) throw refusal("taken");
    if (user.disabledAt !== null) throw refusal("disabled");
    db.delete(links).where(eq(links.userId, user.id)).run();
    if (known) return known;
    logChange(
      db,
      null,
      user.name,
      "people",
      `${user.name} was matched to single sign-on by ${signedIn ? "their sign-in" : link ? "a link" : "email"}.`,
    );
    // The provider has vouched for the person, and the link is gone, so only these could still let a manager in.
    const isTheirsAlone =
      email &&
      user.passwordHash === null &&
      countRows(db, credentials, eq(credentials.userId, user.id)) === 0;
    return db
      .update(users)
      .set({ signOnIssuer: issuer, signOnSubject: subject, ...(isTheirsAlone && { openToManagers: null }) })
      .where(eq(users.id, user.id))
      .returning()
      .get();
  });
}

/** An address can pass to someone else, so it never opens an account that this provider has vouched for before. */
function invitedAs(db: Db, issuer: string, email: Awaited<ReturnType<Identity["email"]>> | null): User {
  if (email?.address && !email.verified) throw refusal("unverified");
  const user = email?.address?.includes("@") ? findUser(db, email.address) : undefined;
  if (!user || user.signOnIssuer === issuer) throw refusal("not-invited");
  return user;
}
