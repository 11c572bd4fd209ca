import type { AssignmentView, Labels } from "@stepmark/core";
import type { Work } from "../../components/editor/cursor.ts";
import { readAssignment, type Source } from "./claim-result.ts";
import { counting } from "./claimed-tasks.ts";
import { startHeartbeat } from "./heartbeat.ts";
import { type DeskState, NOTHING_YET, type Showing, showingOf } from "./labelling-state.ts";
import { Sitting } from "./open-task.ts";
import { type Delivery, OUTBOX, type Outbox, type Queued, troubleIn } from "./outbox.ts";
import { type PersonStore, randomId } from "./person-store.ts";
import { describeSaving, type Saving } from "./saving.ts";
import { Restocker } from "./task-prefetcher.ts";

/** Names the one tab, of all a person's, that shows a task and counts time. */
const WORKING_TAB = "working-tab";

export interface View extends DeskState {
  showing: Showing;
  sitting: Sitting | null;
  saving: Saving;
}

/** The labelling screen's life apart from React: tasks in, submits out, and what is on screen between. */
export class Session {
  readonly project: string;
  readonly source: Source;
  readonly outbox: Outbox;
  readonly store: PersonStore;
  readonly #desk: string;
  readonly #tab = randomId();
  readonly #listeners = new Set<() => void>();
  /** The latest tasks submitted here, which can be reopened without the server. */
  #recent: AssignmentView[] = [];
  readonly #restocker: Restocker;
  #running = false;
  view: View;

  constructor(outbox: Outbox, project: string, source: Source) {
    this.project = project;
    this.source = source;
    this.outbox = outbox;
    this.store = outbox.store;
    this.#desk = `${source}/${project.toLowerCase()}`;
    const examined = !!this.store.get(`examined/${this.#desk}`);
    this.view = {
      ...NOTHING_YET,
      examined,
      showing: "nothing",
      sitting: null,
      saving: { tone: "plain", words: "" },
    };
    const access = { state: () => this.view, set: (change: Partial<DeskState>) => this.#set(change) };
    this.#restocker = new Restocker({ project, source, desk: this.#desk, outbox, ...access });
  }

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Returns a way to stop. */
  start(): () => void {
    const running = new AbortController();
    const { signal } = running;
    this.#running = true;
    this.outbox.listen((delivery) => this.#onDelivery(delivery), signal);
    this.store.watch((name, value) => this.#onOtherTab(name, value), signal);
    const host = {
      project: this.project,
      sitting: () => this.view.sitting,
      leaseMs: () => (this.view.desk?.leaseMinutes ?? 30) * 60_000,
      signedOut: () => this.view.trouble?.status === 401,
      report: (error: unknown) => this.#set({ trouble: troubleIn(error) }),
      onBeat: () => this.#restocker.poll(),
      onLapse: () => this.refresh(),
    };
    startHeartbeat(host, signal);
    window.addEventListener("online", () => this.refresh(), { signal });
    // A tab that opens in the background leaves the work where it is until it is looked at.
    if (document.hidden) document.addEventListener("visibilitychange", this.takeOver, { signal, once: true });
    else this.takeOver();
    return () => {
      running.abort();
      this.#running = false;
      this.#set({});
    };
  }

  /** Makes this the working tab. */
  takeOver = (): void => {
    this.store.set(WORKING_TAB, this.#tab);
    this.outbox.resume();
    this.#set({ elsewhere: false });
    this.refresh();
  };

  change = (work: Work): void => {
    const { sitting, saving } = this.view;
    sitting?.change(work);
    // Most keys change nothing outside the editor, and need not redraw the page.
    if (!this.store.durable || this.#savingOf(this.view, sitting).words !== saving.words) this.#set({});
  };

  submit = (labels: Labels): void => {
    const { sitting, desk, hand } = this.view;
    if (!sitting || !desk) return;
    const { assignment, reopened } = sitting;
    const { id, stage } = assignment;
    const refused = this.view.queued.find((each) => each.id === id && each.refusal);
    const correction = refused?.correction ?? reopened !== undefined;
    const entry = { id, project: this.project, stage, problem: assignment.problem.slice(0, 300), correction };
    const activeMs = sitting.clock.read(performance.now());
    this.outbox.add(entry, { ...labels, activeMs, guidelinesVersion: desk.guidelines.version });
    sitting.end("delete");
    this.#restocker.crossed.add(id);
    this.#recent = [assignment, ...this.#recent].slice(0, 10);
    this.#set({
      desk: counting(desk, entry, activeMs),
      hand: hand.filter((each) => each.id !== id),
      reason: null,
      correction: null,
      practice: stage === "practice" ? { assignment, labels } : null,
    });
    // The hand is filled when the submit is acknowledged, which may be too late for the last task.
    if (this.view.hand.length === 1) this.refresh();
  };

  /** Opens submitted work in front of the hand. What is still queued is newer than what the server has. */
  async reopen(id: string): Promise<void> {
    const queued = this.outbox.entries().findLast((entry) => entry.id === id)?.submission;
    const recent = this.#recent.find((assignment) => assignment.id === id);
    const stored =
      queued && recent ? { assignment: recent, labels: null, activeMs: 0 } : await readAssignment(id);
    const labels = queued ?? stored.labels;
    if (!labels) throw new Error("This solution has no labels to correct.");
    const reopened = { labels, activeMs: queued?.activeMs ?? stored.activeMs };
    if (this.view.correction) this.goOn();
    this.#set({ correction: { assignment: stored.assignment, reopened }, practice: null });
  }

  /** Leaves a correction, a practice question's explanation or the exam's result. */
  goOn = (): void => {
    const { showing, sitting } = this.view;
    if (showing === "correction") sitting?.end("delete");
    if (showing === "exam-result") this.store.delete(`examined/${this.#desk}`);
    this.#set({ correction: null, practice: null, ...(showing === "exam-result" && { examined: false }) });
  };

  settleRefused(entry: Queued, how: "sendAgain" | "remove"): void {
    this.outbox[how](entry);
    this.#set({});
    this.refresh();
  }

  refresh(): void {
    if (this.#running) void this.#restocker.run();
  }

  #onDelivery(delivery: Delivery): void {
    const { practice } = this.view;
    const trouble = "error" in delivery ? troubleIn(delivery.error) : null;
    const verdict =
      "receipt" in delivery && practice?.assignment.id === delivery.entry.id && delivery.receipt.practice;
    this.#set({ trouble, ...(verdict && { practice: { ...practice, verdict } }) });
    if (trouble) return;
    this.#restocker.crossed.add(delivery.entry.id);
    this.refresh();
  }

  #onOtherTab(name: string, value: unknown): void {
    if (name === WORKING_TAB && this.store.get(WORKING_TAB) !== this.#tab) {
      // The other tab has read the draft by now, and goes on from it.
      this.view.sitting?.end("leave");
      this.#restocker.afresh = true;
      this.#set({ elsewhere: true, correction: null });
    }
    if (!name.startsWith(OUTBOX)) return;
    const id = (value as Queued | null)?.id;
    if (id) this.#restocker.crossed.add(id);
    this.#set({ hand: this.view.hand.filter((each) => each.id !== id) });
    if (!id && !this.view.elsewhere) this.refresh();
  }

  /** Changes the state, and with it the task that is on screen and whose clock runs. */
  #set(change: Partial<DeskState>): void {
    const state = { ...this.view, ...change };
    state.queued = this.outbox.entries();
    state.trouble = this.outbox.trouble ?? state.trouble;
    if (state.hand[0]?.stage === "screening" && !state.examined) {
      state.examined = true;
      this.store.set(`examined/${this.#desk}`, true);
    }
    const showing = showingOf(state);
    const open = showing === "correction" ? state.correction : null;
    const assignment = this.#running && (open?.assignment ?? (showing === "task" && state.hand[0]));
    let { sitting } = state;
    if (!assignment || assignment.id !== sitting?.assignment.id || open?.reopened !== sitting.reopened) {
      sitting?.end("keep");
      const idleMs = (): number => (this.view.desk?.idleMinutes ?? 5) * 60_000;
      sitting = assignment ? new Sitting(this.store, this.#desk, assignment, idleMs, open?.reopened) : null;
      if (!document.hidden) sitting?.clock.show(performance.now());
    }
    this.view = { ...state, showing, sitting, saving: this.#savingOf(state, sitting) };
    for (const listener of this.#listeners) listener();
  }

  #savingOf(state: DeskState, sitting: Sitting | null): Saving {
    const unsent = sitting?.unsent ? (sitting.local ? "local" : "draft") : null;
    return describeSaving({ ...state, unsent, durable: this.store.durable });
  }
}
