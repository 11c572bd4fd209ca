import { hash } from "node:crypto";
import type { Offer } from "@stepmark/core";
import { type Assignment, candidates, type Db, write } from "@stepmark/db";
import { and, eq, type SQL, sql } from "drizzle-orm";
import type { FastifyBaseLogger } from "fastify";
import { listModels } from "../../llm/models.ts";
import { getProjectById } from "../../store/projects.ts";
import { askForSteps } from "./ask-for-steps.ts";

export type Log = Pick<FastifyBaseLogger, "warn">;

interface Wanted {
  problem: string;
  before: readonly string[];
  /** The solution's own step, which is no alternative to itself. */
  own?: string;
  /** How often the model may be asked for this assignment in all. */
  budget: number;
}

function prefixOf(before: readonly string[]): Buffer {
  return hash("sha256", JSON.stringify(before), "buffer").subarray(0, 16);
}

function row({ id }: Assignment, before: readonly string[]): SQL | undefined {
  return and(eq(candidates.assignmentId, id), eq(candidates.prefix, prefixOf(before)));
}

/** What this assignment was offered after these steps, if anything. */
export function servedAfter(db: Db, assignment: Assignment, before: readonly string[]): string[] | null {
  return db.select().from(candidates).where(row(assignment, before)).get()?.texts ?? null;
}

/** Requests to the model in progress, so that reloading the page waits for one instead of starting another. */
const underWay = new Map<string, Promise<Offer>>();

/** The stored offer, or else a new one from the model. A failure is returned and not thrown, since the annotator can go on without it. */
export async function offerSteps(db: Db, assignment: Assignment, wanted: Wanted, log: Log): Promise<Offer> {
  const served = servedAfter(db, assignment, wanted.before);
  if (served) return { texts: served, failure: null };
  const key = assignment.publicId + prefixOf(wanted.before).toString("hex");
  const offer =
    underWay.get(key) ?? askAndStore(db, assignment, wanted, log).finally(() => underWay.delete(key));
  underWay.set(key, offer);
  return offer;
}

async function askAndStore(db: Db, assignment: Assignment, wanted: Wanted, log: Log): Promise<Offer> {
  const project = getProjectById(db, assignment.projectId);
  const model = listModels(db).find(({ name }) => name === project.settings.model);
  if (!model) return { texts: [], failure: "no-model" };
  if (!spendRequest(db, assignment, wanted)) return { texts: [], failure: "spent" };

  const { steps, failures } = await askForSteps(db, project, model, wanted);
  if (failures.length > 0) log.warn({ model: model.name, failures }, "the model failed to offer a step");
  if (steps.length === 0) return { texts: [], failure: "failed" };
  // Sorted, so that the order does not say which reply was the quickest, and so the shortest.
  const texts = [...new Set(steps)].filter((text) => text !== wanted.own?.trim()).sort();
  db.update(candidates)
    .set({ texts: sql`coalesce(${candidates.texts}, ${JSON.stringify(texts)})` })
    .where(row(assignment, wanted.before))
    .run();
  return { texts: servedAfter(db, assignment, wanted.before) ?? [], failure: null };
}

function spendRequest(db: Db, { id }: Assignment, { before, budget }: Wanted): boolean {
  return write(db, () => {
    const spent = db
      .select({ n: sql<number>`total(${candidates.requests})` })
      .from(candidates)
      .where(eq(candidates.assignmentId, id))
      .get();
    if ((spent?.n ?? 0) >= budget) return false;
    db.insert(candidates)
      .values({ assignmentId: id, prefix: prefixOf(before), requests: 1 })
      .onConflictDoUpdate({
        target: [candidates.assignmentId, candidates.prefix],
        set: { requests: sql`${candidates.requests} + 1` },
      })
      .run();
    return true;
  });
}
