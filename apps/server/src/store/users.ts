import { randomUUID } from "node:crypto";
import { UserError } from "@stepmark/core";
import { type Db, participants, type User, users } from "@stepmark/db";
import { eq, sql } from "drizzle-orm";

export function findUser(db: Db, name: string): User | undefined {
  return db
    .select()
    .from(users)
    .where(sql`${users.name} = ${name.normalize("NFC")} collate nocase`)
    .get();
}

export function getUser(db: Db, name: string): User {
  const user = findUser(db, name);
  if (!user)
    throw new UserError("not-found", `Nobody is called "${name}". Check the name on the People page.`, 404);
  return user;
}

export function createUser(db: Db, name: string, isAdmin: boolean): User {
  return db
    .insert(users)
    .values({ name, isAdmin, labeler: randomUUID(), createdAt: Date.now() })
    .returning()
    .get();
}

/** Gives a labeler's name for admins and reviewers. An imported labeler goes by the start of their id. */
export function labelerNames(db: Db): (labeler: string) => string {
  const names = new Map(
    db
      .select({ labeler: users.labeler, name: users.name })
      .from(users)
      .all()
      .map((user) => [user.labeler, user.name]),
  );
  const otherwise = (labeler: string): string =>
    labeler.startsWith("model:") ? labeler : `imported ${labeler.replace(/^([\da-f]{8})-.*/, "$1")}`;
  return (labeler) => names.get(labeler) ?? otherwise(labeler);
}

/** Whether the account was made by a join link. */
export function isParticipant(db: Db, userId: number): boolean {
  return db.select().from(participants).where(eq(participants.userId, userId)).get() !== undefined;
}
