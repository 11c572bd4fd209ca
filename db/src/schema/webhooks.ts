import type { WebhookEvent } from "@stepmark/core";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { json, moment } from "../columns.ts";
import { projects } from "./projects.ts";

export const webhooks = sqliteTable("webhooks", {
  name: text().primaryKey(),
  url: text().notNull(),
  /** The name of the environment variable that holds the secret, which is never stored. */
  secretEnv: text().notNull(),
  /** Null for all projects. */
  projectId: integer().references(() => projects.id),
  /** Null for all events. */
  events: json<WebhookEvent[]>(),
  /** When the receiver answered 410, which asks for no more. */
  disabledAt: moment(),
});
export type Webhook = typeof webhooks.$inferSelect;

/** One event for one webhook. It is stored in the transaction that causes the event. */
export const deliveries = sqliteTable(
  "deliveries",
  {
    /** The `webhook-id` of every attempt. */
    id: text().primaryKey(),
    webhook: text()
      .notNull()
      .references(() => webhooks.name, { onDelete: "cascade" }),
    projectId: integer()
      .notNull()
      .references(() => projects.id),
    type: text().$type<WebhookEvent>().notNull(),
    /** The exact text that is signed and sent. */
    body: text().notNull(),
    createdAt: moment().notNull(),
    attempts: integer().notNull().default(0),
    /** Null once it is delivered or given up. */
    dueAt: moment(),
    deliveredAt: moment(),
    /** How the last attempt ended, in words. */
    outcome: text(),
  },
  (t) => [
    index("deliveries_due").on(t.webhook, t.dueAt),
    index("deliveries_event").on(t.projectId, t.type, t.createdAt),
  ],
);
export type Delivery = typeof deliveries.$inferSelect;
