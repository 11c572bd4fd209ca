import { UserError } from "@stepmark/core";
import { countRows, type Db, failedSignIns, type User, write } from "@stepmark/db";
import { and, eq, notBetween, type SQL } from "drizzle-orm";
import { findUser } from "../store/users.ts";
import { verifyPassword } from "./passwords.ts";
import { hashSecret } from "./secrets.ts";

const WINDOW_MINUTES = 15;

/**
 * Failures allowed within the window. The tight limit is on the pair, so that a stranger cannot easily lock
 * someone out, and a room of annotators behind one address does not lock itself out.
 */
const LIMITS = { nameAtAddress: 10, name: 50, address: 200 };

/** People type their password into the field for the name, so what was typed is not stored. */
export function nameKey(name: string): string {
  return hashSecret(name.toLowerCase());
}

/** The person with this name and password. Failed attempts are counted and limited. */
export async function checkPassword(db: Db, name: string, password: string, address: string): Promise<User> {
  const byName = eq(failedSignIns.name, nameKey(name));
  const byAddress = eq(failedSignIns.address, address);
  // Counted before the slow check, so that attempts sent all at once do not slip under the limit.
  const attempt = write(db, () => {
    db.delete(failedSignIns)
      // Also those from the future, by a clock that has been set back.
      .where(notBetween(failedSignIns.at, Date.now() - WINDOW_MINUTES * 60_000, Date.now()))
      .run();
    const failures = (where: SQL | undefined): number => countRows(db, failedSignIns, where);
    if (
      failures(and(byName, byAddress)) >= LIMITS.nameAtAddress ||
      failures(byName) >= LIMITS.name ||
      failures(byAddress) >= LIMITS.address
    ) {
      throw new UserError(
        "too-many-attempts",
        `Too many failed attempts. Wait ${WINDOW_MINUTES} minutes, or ask an admin for a new link.`,
        429,
      );
    }
    return db
      .insert(failedSignIns)
      .values({ name: nameKey(name), address, at: Date.now() })
      .returning()
      .get();
  });

  const hash = findUser(db, name)?.passwordHash;
  const right = await verifyPassword(password, hash, address).catch((error) => {
    // The server was too busy to check the password, so the attempt does not count as a failure.
    db.delete(failedSignIns).where(eq(failedSignIns.id, attempt.id)).run();
    throw error;
  });
  // Read again, since the account may have been reset or disabled meanwhile.
  const user = findUser(db, name);
  if (!right || !user || user.passwordHash !== hash)
    throw new UserError("wrong-password", "The name or the password is wrong.", 401);
  if (user.disabledAt !== null)
    throw new UserError("disabled", "This account has been disabled. Ask an admin.", 403);
  db.delete(failedSignIns).where(and(byName, byAddress)).run();
  return user;
}
