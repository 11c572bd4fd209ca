import { blob, integer, primaryKey, sqliteTable } from "drizzle-orm/sqlite-core";
import { json } from "../columns.ts";
import { assignments } from "./annotations.ts";

/**
 * The steps that the model offered to one assignment after one prefix. Assignments share none, since hidden
 * gold, which many people see, would then be answered faster than real work.
 */
export const candidates = sqliteTable(
  "candidates",
  {
    assignmentId: integer()
      .notNull()
      .references(() => assignments.id, { onDelete: "cascade" }),
    /** The hash of the steps that come before. */
    prefix: blob({ mode: "buffer" }).notNull(),
    /** How often the model was asked. It is counted before asking, so that failures count too. */
    requests: integer().notNull(),
    /** Null until the model has answered. */
    texts: json<string[]>(),
  },
  (t) => [primaryKey({ columns: [t.assignmentId, t.prefix] })],
);
