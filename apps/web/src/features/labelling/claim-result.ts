import type { AssignmentView, Claim, LabellingInfo } from "@stepmark/core";
import { type ApiOutput, call } from "../../lib/api.ts";
import { DRAFTS, type KeptDraft, type Reopened } from "./open-task.ts";
import { troubleIn } from "./outbox.ts";
import { inTime } from "./outbox-of.ts";
import type { PersonStore } from "./person-store.ts";

export type Source = "work" | "spot-check";

export function readAssignment(id: string): Promise<ApiOutput<"GET /assignments/{id}">> {
  return call("GET /assignments/{id}", { id }, inTime());
}

/** What the server has for the person at one moment. */
export interface Supply {
  /** Null where no tasks were asked for. */
  claim: Claim | null;
  desk: LabellingInfo;
  /** Null unless it was looked for. */
  unfinished: Unfinished | null;
}

interface Order {
  project: string;
  source: Source;
  /** How many tasks to hold, or 0 to claim none. */
  count: number;
  /** Where to look for unfinished work. */
  drafts: { store: PersonStore; desk: string } | null;
}

export async function fetchSupply({ project: name, source, count, drafts }: Order): Promise<Supply> {
  const route = source === "work" ? "POST /projects/{name}/claim" : "POST /projects/{name}/spot-checks/claim";
  // Long traces on a slow line take their time.
  const patiently = { signal: AbortSignal.timeout(60_000) };
  const claim = count ? await call(route, { name, body: { count: Math.min(count, 100) } }, patiently) : null;
  // After the claim, which is what starts an exam.
  const query = { dayStart: new Date().setHours(0, 0, 0, 0) };
  const desk = await call("GET /projects/{name}/desk", { name, query }, inTime());
  const unfinished = claim && drafts && (await findUnfinished(drafts.store, drafts.desk, claim.assignments));
  return { claim, desk, unfinished };
}

interface Unfinished {
  /** The task that was on screen when the person left. */
  task?: AssignmentView;
  correction?: { assignment: AssignmentView; reopened: Reopened };
}

/** Finds the work that this browser holds drafts of, also where its lease has gone, and clears out the rest. */
async function findUnfinished(
  store: PersonStore,
  desk: string,
  claimed: readonly AssignmentView[],
): Promise<Unfinished> {
  const drafts = store.list<KeptDraft>(DRAFTS).filter((draft) => draft.desk === desk);
  const found: Unfinished = {};
  for (const { id, correction, savedAt } of drafts.sort((a, b) => b.savedAt - a.savedAt)) {
    const leased = claimed.find((assignment) => assignment.id === id);
    const stored = leased || savedAt === 0 ? null : await readAssignment(id).catch(nullIfGone);
    if (leased || (stored && !stored.labels)) found.task ??= leased ?? stored?.assignment;
    else if (stored?.labels && correction) {
      const { assignment, labels, activeMs } = stored;
      found.correction ??= { assignment, reopened: { labels, activeMs } };
    } else store.delete(DRAFTS + id);
  }
  return found;
}

function nullIfGone(error: unknown): null {
  if (troubleIn(error)) throw error;
  return null;
}
