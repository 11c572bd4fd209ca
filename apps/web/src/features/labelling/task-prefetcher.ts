import type { ApiError } from "../../lib/api.ts";
import { fetchClaimResult, type Source } from "./claim-result.ts";
import { applyClaimResult, TASKS_TO_HOLD } from "./claimed-tasks.ts";
import type { LabellingState } from "./labelling-state.ts";
import type { OpenTask } from "./open-task.ts";
import { asTransient, type Outbox } from "./outbox.ts";

const POLL_MS = { failing: 2000, empty: 5000, working: 20_000 };

interface Host {
  project: string;
  source: Source;
  /** The source and project, under which this screen's drafts are stored. */
  screen: string;
  outbox: Outbox;
  state: () => LabellingState & { openTask: OpenTask | null };
  set: (change: Partial<LabellingState>) => void;
}

/** Claims tasks ahead of need, and refreshes the annotator's status. One round of requests runs at a time. */
export class TaskPrefetcher {
  /** Whether the next claim also looks for stored drafts to resume, as after a reload. */
  restoreDrafts = true;
  /** The assignments submitted or acknowledged during the current round, whose responses may predate that. */
  racedIds = new Set<string>();
  readonly #host: Host;
  #busy = false;
  #again = false;
  #endedAt = 0;

  constructor(host: Host) {
    this.#host = host;
  }

  async run(claim = true): Promise<void> {
    if (this.#busy) {
      this.#again ||= claim;
      return;
    }
    const { state, set } = this.#host;
    this.#busy = true;
    this.#again = false;
    try {
      await this.#round(claim && !state().inOtherTab);
    } catch (error) {
      const transientError = asTransient(error);
      set({ transientError, error: transientError ? state().error : (error as ApiError) });
    }
    this.#busy = false;
    this.#endedAt = performance.now();
    if (this.#again) await this.run();
  }

  /** Claims only with no tasks or after a failure: a claim renews leases, and the annotator may have left. */
  poll(): void {
    const { transientError, claimedTasks, inOtherTab } = this.#host.state();
    if (this.#busy || inOtherTab || document.hidden || transientError?.status === 401) return;
    const wait = POLL_MS[transientError ? "failing" : claimedTasks.length === 0 ? "empty" : "working"];
    if (performance.now() - this.#endedAt >= wait)
      void this.run(claimedTasks.length === 0 || transientError !== null);
  }

  async #round(claiming: boolean): Promise<void> {
    const { project, source, screen, outbox, state, set } = this.#host;
    const queued = outbox.entries().filter((entry) => entry.project.toLowerCase() === project.toLowerCase());
    const leased = queued.filter(
      ({ correction, stage }) => !correction && (stage === "spot-check") === (source !== "work"),
    );
    this.racedIds = new Set();
    const result = await fetchClaimResult({
      project,
      source,
      stopAfterPilot: !state().pastPilot,
      count: claiming ? TASKS_TO_HOLD + leased.length : 0,
      drafts: this.restoreDrafts ? { store: outbox.store, screen } : null,
    });
    const { transientError, openTask, inOtherTab } = state();
    if (result.claim && !inOtherTab) this.restoreDrafts = false;
    // A stored draft must not replace a task that the annotator has started meanwhile.
    const unfinished = openTask?.draftToSend() || openTask?.inConflict ? null : result.unfinished;
    outbox.resume();
    set({
      ...applyClaimResult(state(), { ...result, unfinished }, { queued, racedIds: this.racedIds }),
      // A successful read does not show that the server can save drafts again.
      transientError:
        openTask?.unsent && transientError && transientError.status >= 500 ? transientError : null,
    });
  }
}
