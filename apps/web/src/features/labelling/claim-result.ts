import type { AssignmentView, Claim, LabellingInfo } from "@stepmark/core";
import { type ApiOutput, call } from "../../lib/api.ts";
import { DRAFTS, type Reopened, type StoredDraft } from "./open-task.ts";
import { asTransient } from "./outbox.ts";
import { requestTimeout } from "./outbox-of.ts";
import type { PersonStore } from "./person-store.ts";

export type Source = "work" | "spot-check";

export function readAssignment(id: string): Promise<ApiOutput<"GET /assignments/{id}">> {
  return call("GET /assignments/{id}", { id }, requestTimeout());
}

/** The responses to one round of the prefetcher's requests. */
export interface ClaimResult {
  /** Null where no tasks were asked for. */
  claim: Claim | null;
  info: LabellingInfo;
  /** Null unless stored drafts were searched. */
  unfinished: Unfinished | null;
}

interface ClaimRequest {
  project: string;
  source: Source;
  /** How many tasks to hold, or 0 to claim none. */
  count: number;
  stopAfterPilot: boolean;
  /** Where to look for unfinished work. */
  drafts: { store: PersonStore; screen: string } | null;
}

export async function fetchClaimResult(request: ClaimRequest): Promise<ClaimResult> {
  const { project: name, source, count, stopAfterPilot, drafts } = request;
  const route = source === "work" ? "POST /projects/{name}/claim" : "POST /projects/{name}/spot-checks/claim";
  // A claim can be large: long traces on a slow connection need more time.
  const timeout = { signal: AbortSignal.timeout(60_000) };
  const body = { count: Math.min(count, 100), ...(source === "work" && { stopAfterPilot }) };
  const claim = count ? await call(route, { name, body }, timeout) : null;
  // Read after the claim, because a claim can start an exam.
  const query = { dayStart: new Date().setHours(0, 0, 0, 0) };
  const info = await call("GET /projects/{name}/desk", { name, query }, requestTimeout());
  const unfinished =
    claim && drafts && (await findUnfinished(drafts.store, drafts.screen, claim.assignments));
  return { claim, info, unfinished };
}

interface Unfinished {
  /** The task that was on screen when the person left. */
  task?: AssignmentView;
  correction?: { assignment: AssignmentView; reopened: Reopened };
}

/** Finds the tasks that have stored drafts, even if their leases have expired, and deletes obsolete drafts. */
async function findUnfinished(
  store: PersonStore,
  screen: string,
  claimed: readonly AssignmentView[],
): Promise<Unfinished> {
  const drafts = store.list<StoredDraft>(DRAFTS).filter((draft) => draft.desk === screen);
  const found: Unfinished = {};
  for (const { id, correction, savedAt } of drafts.sort((a, b) => b.savedAt - a.savedAt)) {
    const leased = claimed.find((assignment) => assignment.id === id);
    const stored = leased || savedAt === 0 ? null : await readAssignment(id).catch(nullIfGone);
    if (leased || (stored && !stored.labels)) found.task ??= leased ?? stored?.assignment;
    else if (stored?.labels && correction) {
      const { assignment, labels, activeMs, revision } = stored;
      found.correction ??= { assignment, reopened: { labels, activeMs, revision } };
    } else store.delete(DRAFTS + id);
  }
  return found;
}

function nullIfGone(error: unknown): null {
  if (asTransient(error)) throw error;
  return null;
}
