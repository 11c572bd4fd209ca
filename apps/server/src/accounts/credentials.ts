import { DAY_MS } from "@stepmark/core";
import { credentials, type Db, links, param, prepared, type User, users } from "@stepmark/db";
import { and, eq, getTableColumns, isNull, lt, ne, or } from "drizzle-orm";
import { explainError } from "../explain-error.ts";
import { hashSecret, newSecret } from "./secrets.ts";

type Kind = (typeof credentials.$inferSelect)["kind"];

export const SIGN_IN_LIFETIME_MS = 30 * DAY_MS;
const SIGN_IN_IDLE_MS = 7 * DAY_MS;
/** How stale `usedAt` may be, so that reading a page is not a write each time. */
const USE_PRECISION_MS = 300_000;

/** Returns the secret, which is never stored. */
export function createCredential(db: Db, userId: number, kind: Kind, label: string): string {
  const secret = kind === "token" ? `stepmark_${newSecret()}` : newSecret();
  const now = Date.now();
  db.insert(credentials)
    .values({
      userId,
      kind,
      label,
      secretHash: hashSecret(secret),
      createdAt: now,
      usedAt: kind === "sign-in" ? now : null,
    })
    .run();
  return secret;
}

const bySecret = prepared((db) =>
  db
    .select({
      ...getTableColumns(users),
      credentialId: credentials.id,
      credentialKind: credentials.kind,
      issuedAt: credentials.createdAt,
      usedAt: credentials.usedAt,
    })
    .from(credentials)
    .innerJoin(users, eq(users.id, credentials.userId))
    .where(and(eq(credentials.secretHash, param("hash")), isNull(users.disabledAt)))
    .prepare(),
);

export function findCaller(db: Db, kind: Kind, secret: string): { user: User; credentialId: number } | null {
  const found = bySecret(db).get({ hash: hashSecret(secret) });
  if (found?.credentialKind !== kind) return null;
  const { credentialId, credentialKind: _, issuedAt, usedAt, ...user } = found;
  const now = Date.now();
  const idleMs = now - (usedAt ?? 0);
  if (kind === "sign-in" && (now - issuedAt > SIGN_IN_LIFETIME_MS || idleMs > SIGN_IN_IDLE_MS)) return null;
  try {
    if (idleMs > USE_PRECISION_MS)
      db.update(credentials).set({ usedAt: now }).where(eq(credentials.id, credentialId)).run();
  } catch (error) {
    // A failure to write is ignored, so that people can still read when the disk is full.
    if (explainError(error)?.status !== 507) throw error;
  }
  return { user, credentialId };
}

/** Returns whether the person had such a credential. */
export function revokeCredential(db: Db, userId: number, id: number): boolean {
  return (
    db
      .delete(credentials)
      .where(and(eq(credentials.userId, userId), eq(credentials.id, id)))
      .run().changes > 0
  );
}

export function endSignIns(db: Db, userId: number, exceptId = 0): void {
  db.delete(credentials)
    .where(and(eq(credentials.userId, userId), eq(credentials.kind, "sign-in"), ne(credentials.id, exceptId)))
    .run();
}

/** Revokes everything that lets anyone into the account. */
export function revokeEveryWayIn(db: Db, userId: number): void {
  db.update(users)
    .set({ passwordHash: null, signOnIssuer: null, signOnSubject: null, openToManagers: null })
    .where(eq(users.id, userId))
    .run();
  db.delete(credentials).where(eq(credentials.userId, userId)).run();
  db.delete(links).where(eq(links.userId, userId)).run();
}

export function removeExpiredCredentials(db: Db): void {
  const now = Date.now();
  const expired = or(
    lt(credentials.createdAt, now - SIGN_IN_LIFETIME_MS),
    lt(credentials.usedAt, now - SIGN_IN_IDLE_MS),
  );
  db.delete(credentials)
    .where(and(eq(credentials.kind, "sign-in"), expired))
    .run();
  db.delete(links).where(lt(links.expiresAt, now)).run();
}
