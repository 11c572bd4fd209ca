import { hash as digest } from "node:crypto";
import { param, prepared, replies } from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import type { RunContext } from "./kinds/run-kind.ts";

/**
 * What each sample of a prompt is stored under. The URL and the limit on tokens are no part of it: a server
 * may move, and a reply that is stored was not cut off.
 */
export function replyHashes(
  { model, options, temperature }: RunContext,
  prompt: string,
  samples: number,
): string[] {
  const asked = digest(
    "sha256",
    JSON.stringify([options.kind, model.name, model.model, temperature, prompt]),
  );
  return Array.from({ length: samples }, (_, sample) => digest("sha256", `${asked} ${sample}`).slice(0, 32));
}

const byHash = prepared((db) =>
  db
    .select({ text: replies.text })
    .from(replies)
    .where(and(eq(replies.projectId, param("projectId")), eq(replies.hash, param("hash"))))
    .prepare(),
);

export function findReply({ db, project }: RunContext, hash: string): string | undefined {
  return byHash(db).get({ projectId: project.id, hash: Buffer.from(hash, "hex") })?.text;
}

export function storeReply({ db, project }: RunContext, hash: string, text: string): void {
  db.insert(replies)
    .values({ projectId: project.id, hash: Buffer.from(hash, "hex"), text })
    .onConflictDoNothing()
    .run();
}
