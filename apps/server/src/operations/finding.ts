import type { Db } from "@stepmark/db";

/** A sentence on what is wrong. Where only a derived value is, it comes with a way to work that value out again. */
export type Finding = string | { text: string; repair: (db: Db) => void };
