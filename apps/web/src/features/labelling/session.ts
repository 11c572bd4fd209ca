import type { AssignmentView, Labels } from "@stepmark/core";
import type { Work } from "../../components/editor/cursor.ts";
import { readAssignment, type Source } from "./claim-result.ts";
import { withSubmitCounted } from "./claimed-tasks.ts";
import { startHeartbeat } from "./heartbeat.ts";
import { INITIAL_STATE, type LabellingState, type Showing, showingOf } from "./labelling-state.ts";
import { OpenTask } from "./open-task.ts";
import { asTransient, type Delivery, OUTBOX, type Outbox, type QueuedSubmit } from "./outbox.ts";
import { type PersonStore, randomId } from "./person-store.ts";
import { describeSaving, type Saving } from "./saving.ts";
import { TaskPrefetcher } from "./task-prefetcher.ts";

/** The storage key for the id of the one tab that may show a task and count time. */
const WORKING_TAB = "working-tab";

export interface View extends LabellingState {
  showing: Showing;
  openTask: OpenTask | null;
  saving: Saving;
}

/** The labelling screen's state, outside React: it claims tasks, queues submits and decides what is shown. */
export class Session {
  readonly project: string;
  readonly source: Source;
  readonly outbox: Outbox;
  readonly store: PersonStore;
  readonly #screen: string;
  readonly #tab = randomId();
  readonly #listeners = new Set<() => void>();
  /** The latest tasks submitted here, which can be reopened without the server. */
  #recent: AssignmentView[] = [];
  readonly #prefetcher: TaskPrefetcher;
  #running = false;
  view: View;

  constructor(outbox: Outbox, project: string, source: Source) {
    this.project = project;
    this.source = source;
    this.outbox = outbox;
    this.store = outbox.store;
    this.#screen = `${source}/${project.toLowerCase()}`;
    const examBegun = !!this.store.get(`examined/${this.#screen}`);
    this.view = {
      ...INITIAL_STATE,
      examBegun,
      showing: "nothing",
      openTask: null,
      saving: { tone: "plain", words: "" },
    };
    const access = { state: () => this.view, set: (change: Partial<LabellingState>) => this.#set(change) };
    this.#prefetcher = new TaskPrefetcher({ project, source, screen: this.#screen, outbox, ...access });
  }

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  /** Returns a function that stops the session. */
  start(): () => void {
    const running = new AbortController();
    const { signal } = running;
    this.#running = true;
    this.outbox.listen((delivery) => this.#onDelivery(delivery), signal);
    this.store.watch((name, value) => this.#onOtherTab(name, value), signal);
    const host = {
      project: this.project,
      openTask: () => this.view.openTask,
      leaseMs: () => (this.view.info?.leaseMinutes ?? 30) * 60_000,
      signedOut: () => this.view.transientError?.status === 401,
      report: (error: unknown) => this.#set({ transientError: asTransient(error) }),
      onBeat: () => this.#prefetcher.poll(),
      onLeaseExpired: () => this.refresh(),
    };
    startHeartbeat(host, signal);
    window.addEventListener("online", () => this.refresh(), { signal });
    // A tab that opens in the background takes over only once it becomes visible.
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
    this.#set({ inOtherTab: false });
    this.refresh();
  };

  change = (work: Work): void => {
    const { openTask, saving } = this.view;
    openTask?.change(work);
    // Most keys change nothing outside the editor, and need not redraw the page.
    if (!this.store.durable || this.#savingOf(this.view, openTask).words !== saving.words) this.#set({});
  };

  submit = (labels: Labels): void => {
    const { openTask, info, claimedTasks } = this.view;
    if (!openTask || !info) return;
    const { assignment, reopened } = openTask;
    const { id, stage } = assignment;
    const refused = this.view.queued.find((each) => each.id === id && each.refusal);
    const correction = refused?.correction ?? reopened !== undefined;
    const entry = { id, project: this.project, stage, problem: assignment.problem.slice(0, 300), correction };
    const activeMs = openTask.clock.read(performance.now());
    this.outbox.add(entry, { ...labels, activeMs, guidelinesVersion: info.guidelines.version });
    openTask.close("delete");
    this.#prefetcher.racedIds.add(id);
    this.#recent = [assignment, ...this.#recent].slice(0, 10);
    this.#set({
      info: withSubmitCounted(info, entry, activeMs),
      claimedTasks: claimedTasks.filter((each) => each.id !== id),
      reason: null,
      correction: null,
      practice: stage === "practice" ? { assignment, labels } : null,
    });
    // Tasks are normally claimed when a submit is acknowledged. With only one left, claim now.
    if (this.view.claimedTasks.length === 1) this.refresh();
  };

  /** Reopens submitted work for correction. Labels still in the outbox are newer than the server's. */
  async reopen(id: string): Promise<void> {
    const queued = this.outbox.entries().findLast((entry) => entry.id === id)?.submission;
    const recent = this.#recent.find((assignment) => assignment.id === id);
    const stored =
      queued && recent ? { assignment: recent, labels: null, activeMs: 0 } : await readAssignment(id);
    const labels = queued ?? stored.labels;
    if (!labels) throw new Error("This solution has no labels to correct.");
    const reopened = { labels, activeMs: queued?.activeMs ?? stored.activeMs };
    if (this.view.correction) this.dismiss();
    this.#set({ correction: { assignment: stored.assignment, reopened }, practice: null });
  }

  /** Leaves a correction, a practice question's explanation or the exam's result. */
  dismiss = (): void => {
    const { showing, openTask } = this.view;
    if (showing === "correction") openTask?.close("delete");
    if (showing === "exam-result") this.store.delete(`examined/${this.#screen}`);
    this.#set({ correction: null, practice: null, ...(showing === "exam-result" && { examBegun: false }) });
  };

  resolveRefused(entry: QueuedSubmit, how: "sendAgain" | "remove"): void {
    this.outbox[how](entry);
    this.#set({});
    this.refresh();
  }

  refresh(): void {
    if (this.#running) void this.#prefetcher.run();
  }

  #onDelivery(delivery: Delivery): void {
    const { practice } = this.view;
    const transientError = "error" in delivery ? asTransient(delivery.error) : null;
    const verdict =
      "receipt" in delivery && practice?.assignment.id === delivery.entry.id && delivery.receipt.practice;
    this.#set({ transientError, ...(verdict && { practice: { ...practice, verdict } }) });
    if (transientError) return;
    this.#prefetcher.racedIds.add(delivery.entry.id);
    this.refresh();
  }

  #onOtherTab(name: string, value: unknown): void {
    if (name === WORKING_TAB && this.store.get(WORKING_TAB) !== this.#tab) {
      // The other tab now owns the draft, so this one must not write it again.
      this.view.openTask?.close("leave");
      this.#prefetcher.restoreDrafts = true;
      this.#set({ inOtherTab: true, correction: null });
    }
    if (!name.startsWith(OUTBOX)) return;
    const id = (value as QueuedSubmit | null)?.id;
    if (id) this.#prefetcher.racedIds.add(id);
    this.#set({ claimedTasks: this.view.claimedTasks.filter((each) => each.id !== id) });
    if (!id && !this.view.inOtherTab) this.refresh();
  }

  /** Updates the state, and opens or closes the task on screen to match. */
  #set(change: Partial<LabellingState>): void {
    const state = { ...this.view, ...change };
    state.queued = this.outbox.entries();
    state.transientError = this.outbox.transientError ?? state.transientError;
    if (state.claimedTasks[0]?.stage === "screening" && !state.examBegun) {
      state.examBegun = true;
      this.store.set(`examined/${this.#screen}`, true);
    }
    const showing = showingOf(state);
    const open = showing === "correction" ? state.correction : null;
    const assignment = this.#running && (open?.assignment ?? (showing === "task" && state.claimedTasks[0]));
    let { openTask } = state;
    if (!assignment || assignment.id !== openTask?.assignment.id || open?.reopened !== openTask.reopened) {
      openTask?.close("save");
      const idleMs = (): number => (this.view.info?.idleMinutes ?? 5) * 60_000;
      openTask = assignment
        ? new OpenTask(this.store, this.#screen, assignment, idleMs, open?.reopened)
        : null;
      if (!document.hidden) openTask?.clock.show(performance.now());
    }
    this.view = { ...state, showing, openTask, saving: this.#savingOf(state, openTask) };
    for (const listener of this.#listeners) listener();
  }

  #savingOf(state: LabellingState, openTask: OpenTask | null): Saving {
    const unsent = openTask?.unsent ? (openTask.localOnly ? "local" : "draft") : null;
    return describeSaving({ ...state, unsent, durable: this.store.durable });
  }
}
