import { type Db, instance } from "@stepmark/db";
import { eq } from "drizzle-orm";
import { publicUrl } from "../environment.ts";

export const DEFAULT_PORT = 4400;

/** Remembers where this folder is served, so that a command in another shell builds links that work. */
export function rememberAddress(db: Db, address: URL): void {
  const value = address.href;
  if (rememberedAddress(db) === value) return;
  db.insert(instance)
    .values({ key: "address", value })
    .onConflictDoUpdate({ target: instance.key, set: { value } })
    .run();
}

function rememberedAddress(db: Db): string | undefined {
  return db.select().from(instance).where(eq(instance.key, "address")).get()?.value;
}

export function linkBase(db: Db): URL {
  return publicUrl() ?? new URL(rememberedAddress(db) ?? `http://127.0.0.1:${DEFAULT_PORT}/`);
}
