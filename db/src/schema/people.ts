import { sql } from "drizzle-orm";
import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import { flag, json, moment } from "../columns.ts";

export const users = sqliteTable(
  "users",
  {
    id: integer().primaryKey(),
    name: text().notNull(),
    /** The UUID that stands for this person in exports. */
    labeler: text().notNull().unique(),
    isAdmin: flag().notNull(),
    /** Null until the person follows their link. */
    passwordHash: text(),
    createdAt: moment().notNull(),
    disabledAt: moment(),
    /** Who the person is to the OpenID Connect provider, once they have signed on. */
    signOnIssuer: text(),
    signOnSubject: text(),
    /** The ids of the managers who could have kept a way into the account, having been given its first link. */
    openToManagers: json<number[]>(),
  },
  (t) => [
    uniqueIndex("users_name").on(sql`${t.name} collate nocase`),
    uniqueIndex("users_sign_on").on(t.signOnIssuer, t.signOnSubject),
  ],
);
export type User = typeof users.$inferSelect;

/** Browser sign-ins, API tokens and participants' personal links. Only a secret's SHA-256 is stored; deleting the row revokes it. */
export const credentials = sqliteTable(
  "credentials",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    userId: integer()
      .notNull()
      .references(() => users.id),
    kind: text({ enum: ["sign-in", "token", "personal-link"] }).notNull(),
    secretHash: text().notNull().unique(),
    /** A token's name, or a sign-in's user agent. */
    label: text().notNull(),
    createdAt: moment().notNull(),
    usedAt: moment(),
  },
  (t) => [index("credentials_user").on(t.userId)],
);

/** One-time links. With a user it sets that person's password; without, it creates the first admin. */
export const links = sqliteTable("links", {
  secretHash: text().primaryKey(),
  userId: integer().references(() => users.id),
  expiresAt: moment().notNull(),
  /** A reset on the command line works without single sign-on, even where that is required. */
  skipsSignOn: flag().notNull().default(false),
});

export const failedSignIns = sqliteTable(
  "failed_sign_ins",
  {
    id: integer().primaryKey(),
    name: text().notNull(),
    address: text().notNull(),
    at: moment().notNull(),
  },
  (t) => [index("failed_sign_ins_name").on(t.name), index("failed_sign_ins_address").on(t.address)],
);

/** Facts about this installation, such as the address on which it was last served. */
export const instance = sqliteTable("instance", {
  key: text().primaryKey(),
  value: text().notNull(),
});
