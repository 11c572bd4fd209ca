import { hash as digest } from "node:crypto";
import { param, prepared, replies } from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import type { Reply } from "../llm/read-completion.ts";
import type { RunContext } from "./kinds/run-kind.ts";

/**
 * What each sample of a prompt is stored under. The URL and the limit on tokens are no part of it: a server
 * may move, and only a reply that was cut off depends on the limit.
 */
export function replyHashes(
  { model, options, temperature }: RunContext,
  prompt: string,
  samples: number,
): string[] {
  // What is not set adds nothing, so that the replies of earlier releases are still found.
  const more = [model.reward, model.extraBody, options.prefix].filter(Boolean);
  const asked = digest(
    "sha256",
    JSON.stringify([options.kind, model.name, model.model, temperature, prompt, ...more]),
  );
  return Array.from({ length: samples }, (_, sample) => digest("sha256", `${asked} ${sample}`).slice(0, 32));
}

const byHash = prepared((db) =>
  db
    .select({ text: replies.text, details: replies.details })
    .from(replies)
    .where(and(eq(replies.projectId, param("projectId")), eq(replies.hash, param("hash"))))
    .prepare(),
);

/** A reply that was cut off at fewer tokens than this run allows is asked for again. */
export function findReply({ db, project, options }: RunContext, hash: string): Reply | undefined {
  const found = byHash(db).get({ projectId: project.id, hash: Buffer.from(hash, "hex") });
  if (!found || (found.details?.cutAt ?? options.maxTokens) < options.maxTokens) return undefined;
  return { ...found.details, text: found.text };
}

export function storeReply(
  { db, project }: RunContext,
  hash: string,
  { text, thinking, cutAt, continued }: Reply,
): void {
  const row = { text, details: thinking || cutAt || continued ? { thinking, cutAt, continued } : null };
  db.insert(replies)
    .values({ projectId: project.id, hash: Buffer.from(hash, "hex"), ...row })
    .onConflictDoUpdate({ target: [replies.projectId, replies.hash], set: row })
    .run();
}
