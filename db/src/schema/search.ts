import { blob, integer, sqliteTable } from "drizzle-orm/sqlite-core";

/**
 * The text of a run of solutions, of any project, in a form that is quick to search. A trigger (see the migration
 * `search_blocks`) deletes a block with any of its solutions, so a block holds all that lie between its ids.
 * One that is deleted before a later block is not made again: its other solutions are searched without it.
 */
export const searchBlocks = sqliteTable("search_blocks", {
  lastId: integer().primaryKey(),
  firstId: integer().notNull(),
  /** A bit for each pair of ASCII characters, set if the text has it. */
  pairs: blob({ mode: "buffer" }).notNull(),
  text: blob({ mode: "buffer" }).notNull(),
});
