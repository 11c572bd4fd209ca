import type { ApiError } from "../../lib/api.ts";
import { fetchSupply, type Source } from "./claim-result.ts";
import { HAND_SIZE, restock } from "./claimed-tasks.ts";
import type { DeskState } from "./labelling-state.ts";
import type { Sitting } from "./open-task.ts";
import { type Outbox, troubleIn } from "./outbox.ts";

const POLL_MS = { trouble: 2000, empty: 5000, working: 20_000 };

interface Host {
  project: string;
  source: Source;
  /** Names this screen's drafts. */
  desk: string;
  outbox: Outbox;
  state: () => DeskState & { sitting: Sitting | null };
  set: (change: Partial<DeskState>) => void;
}

/** Keeps the hand full and the person's standing fresh, with one round of requests at a time. */
export class Restocker {
  /** Whether the next claim decides what is on screen, as after a reload. */
  afresh = true;
  /** Submits made or acknowledged since the round under way began. Its answers may predate them. */
  crossed = new Set<string>();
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
      await this.#round(claim && !state().elsewhere);
    } catch (error) {
      const trouble = troubleIn(error);
      set({ trouble, error: trouble ? state().error : (error as ApiError) });
    }
    this.#busy = false;
    this.#endedAt = performance.now();
    if (this.#again) await this.run();
  }

  /** A claim renews leases, so none is made for someone who holds tasks and may have walked away. */
  poll(): void {
    const { trouble, hand, elsewhere } = this.#host.state();
    if (this.#busy || elsewhere || document.hidden || trouble?.status === 401) return;
    const wait = POLL_MS[trouble ? "trouble" : hand.length === 0 ? "empty" : "working"];
    if (performance.now() - this.#endedAt >= wait) void this.run(hand.length === 0 || trouble !== null);
  }

  async #round(claiming: boolean): Promise<void> {
    const { project, source, desk, outbox, state, set } = this.#host;
    const queued = outbox.entries().filter((entry) => entry.project.toLowerCase() === project.toLowerCase());
    const leased = queued.filter(
      ({ correction, stage }) => !correction && (stage === "spot-check") === (source !== "work"),
    );
    this.crossed = new Set();
    const supply = await fetchSupply({
      project,
      source,
      count: claiming ? HAND_SIZE + leased.length : 0,
      drafts: this.afresh ? { store: outbox.store, desk } : null,
    });
    const { trouble, sitting, elsewhere } = state();
    if (supply.claim && !elsewhere) this.afresh = false;
    // A tab that has taken over may be well into its task by now.
    const unfinished = sitting?.outgoing() ? null : supply.unfinished;
    outbox.resume();
    set({
      ...restock(state(), { ...supply, unfinished }, { queued, crossed: this.crossed }),
      // A server that reads may still be unable to write.
      trouble: sitting?.unsent && trouble && trouble.status >= 500 ? trouble : null,
    });
  }
}
