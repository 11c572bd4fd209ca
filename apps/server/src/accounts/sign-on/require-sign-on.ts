import { UserError } from "@stepmark/core";
import { credentials, type Db, instance, is, participants, users, write } from "@stepmark/db";
import { and, eq, inArray, isNull, notInArray } from "drizzle-orm";
import { signOnSettings } from "../../environment.ts";
import { logChange } from "../../store/audit-log.ts";

const KEY = "sign-on-required";

/** A server with no provider takes passwords, whatever was chosen while it had one. */
export function isSignOnRequired(db: Db): boolean {
  return (
    signOnSettings() !== null && db.select().from(instance).where(eq(instance.key, KEY)).get() !== undefined
  );
}

export function signOnRequired(): UserError {
  return new UserError("sign-on-required", "Passwords are not used here. Use single sign-on.", 403);
}

/** Requiring it signs out those who have never signed on, but for a crowd's people. */
export function setSignOnRequired(db: Db, actor: string, required: boolean): void {
  write(db, () => {
    const { changes } = required
      ? db.insert(instance).values({ key: KEY, value: "true" }).onConflictDoNothing().run()
      : db.delete(instance).where(eq(instance.key, KEY)).run();
    if (changes === 0) return;
    logChange(
      db,
      null,
      actor,
      "settings",
      required ? "Required single sign-on." : "Allowed passwords again.",
    );
    if (!required) return;
    const crowd = db.select({ id: participants.userId }).from(participants);
    const others = db
      .select({ id: users.id })
      .from(users)
      .where(and(isNull(users.signOnSubject), notInArray(users.id, crowd)));
    db.delete(credentials)
      .where(and(is(credentials.kind, "sign-in"), inArray(credentials.userId, others)))
      .run();
  });
}
