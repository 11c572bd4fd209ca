import type { AssignmentView, Draft, Labels } from "@stepmark/core";
import { readAssignment, type Source } from "./claim-result.ts";
import { withSubmitCounted } from "./claimed-tasks.ts";
import { startHeartbeat } from "./heartbeat.ts";
import { INITIAL_STATE, type LabellingState, type Showing, showingOf } from "./labelling-state.ts";
import { DRAFTS, type DraftWork, OpenTask, type StoredDraft } from "./open-task.ts";
import {
  asTransient,
  type Delivery,
  OUTBOX,
  type Outbox,
  type QueuedSubmit,
  revisionAfter,
} from "./outbox.ts";
import { type PersonStore, randomId } from "./person-store.ts";
import { describeSaving, type Saving } from "./saving.ts";
import { TaskPrefetcher } from "./task-prefetcher.ts";

/** The storage key for the id of the one tab that may show a task and count time. */
const WORKING_TAB = "working-tab";
const DOUBLE_PRESS_MS = 500;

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
  /** What was on screen when the annotator last left for another page. */
  readonly #earlier: View | undefined;
  #answerTimer: ReturnType<typeof setTimeout> | undefined;
  view: View;

  constructor(outbox: Outbox, project: string, source: Source, earlier?: Session) {
    this.#earlier = earlier?.view;
    if (earlier) this.#recent = earlier.#recent;
    this.project = project;
    this.source = source;
    this.outbox = outbox;
    this.store = outbox.store;
    this.#screen = `${source}/${project.toLowerCase()}`;
    const examBegun = !!this.store.get(`examined/${this.#screen}`);
    this.view = {
      ...INITIAL_STATE,
      examBegun,
      practice: this.store.get<View["practice"]>(`practice/${this.#screen}`) ?? null,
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

  change = (work: DraftWork): void => {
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
    const entry = {
      id,
      project: this.project,
      stage,
      problem: assignment.problem.slice(0, 300),
      correction,
      earlierMs: refused ? refused.earlierMs : reopened?.activeMs,
    };
    const basedOn = refused ? revisionAfter(refused) : openTask.basedOn;
    const activeMs = openTask.clock.read(performance.now());
    const justAnswered = stage === "practice" || stage === "screening";
    // An exam goes straight on to its result, so there the first submit stands.
    const draft = justAnswered ? undefined : openTask.origin;
    this.outbox.add(entry, {
      ...labels,
      activeMs,
      basedOn,
      draft,
      guidelinesVersion: info.guidelines.version,
    });
    clearTimeout(this.#answerTimer);
    if (justAnswered)
      this.#answerTimer = setTimeout(() => this.#set({ justAnswered: false }), DOUBLE_PRESS_MS);
    openTask.close("delete");
    this.#prefetcher.racedIds.add(id);
    this.#recent = [assignment, ...this.#recent].slice(0, 10);
    this.#set({
      info: withSubmitCounted(info, entry, activeMs),
      claimedTasks: claimedTasks.filter((each) => each.id !== id),
      reason: null,
      justAnswered,
      correction: null,
      practice: stage === "practice" ? { assignment, labels } : null,
    });
    // Tasks are normally claimed when a submit is acknowledged. With only one left, claim now.
    if (this.view.claimedTasks.length === 1) this.refresh();
  };

  /** Reopens submitted work for correction. Labels still in the outbox are newer than the server's. */
  async reopen(id: string): Promise<void> {
    if (this.view.correction?.assignment.id === id) return;
    const queued = this.outbox.entries().findLast((entry) => entry.id === id);
    const recent = this.#recent.find((assignment) => assignment.id === id);
    const stored = queued && recent ? { assignment: recent, labels: null } : await readAssignment(id);
    const reopened = queued
      ? { labels: queued.submission, activeMs: queued.submission.activeMs, revision: revisionAfter(queued) }
      : stored.labels && { labels: stored.labels, activeMs: stored.activeMs, revision: stored.revision };
    if (!reopened) throw new Error("This solution has no labels to correct.");
    this.#leaveCorrection({ correction: { assignment: stored.assignment, reopened }, practice: null });
  }

  /** Leaves a correction, a practice question's explanation or the exam's result. */
  dismiss = (): void => {
    const { showing } = this.view;
    if (showing === "exam-result") this.store.delete(`examined/${this.#screen}`);
    this.#leaveCorrection({
      correction: null,
      practice: null,
      ...(showing === "exam-result" && { examBegun: false }),
    });
  };

  goPastPilot = (): void => {
    this.#set({ pastPilot: true, reason: null });
    this.refresh();
  };

  keepCorrecting = (): void => this.#set({ discarding: null });

  /** Makes a change that ends the correction on screen, if there is one. If that would lose work, asks first. */
  #leaveCorrection(change: Partial<LabellingState>): void {
    const correcting = this.view.showing === "correction" ? this.view.openTask : null;
    const leave = (): void => {
      correcting?.close("delete");
      this.#set({ ...change, discarding: null });
    };
    if (correcting?.unsent) this.#set({ discarding: leave });
    else leave();
  }

  resolveRefused(entry: QueuedSubmit, how: "sendAgain" | "remove", basedOn?: number): void {
    this.outbox[how](entry, basedOn);
    this.#set({});
    this.refresh();
  }

  /** Goes on with another browser's draft of the task on screen, or replaces that with this one's. */
  resolveDrafts(theirs: Draft, keep: "theirs" | "mine"): void {
    const { openTask, claimedTasks } = this.view;
    if (!openTask) return;
    if (keep === "mine") {
      openTask.replace(theirs);
      this.#set({});
      return;
    }
    openTask.close("delete");
    this.view = { ...this.view, openTask: null };
    const { id } = openTask.assignment;
    this.#set({
      claimedTasks: claimedTasks.map((task) => (task.id === id ? { ...task, draft: theirs } : task)),
    });
  }

  /** Files what this browser keeps under the project's new name, where the next session looks for it. */
  followRename = (project: string): void => {
    this.view.openTask?.close("save");
    const desk = `${this.source}/${project.toLowerCase()}`;
    for (const draft of this.store.list<StoredDraft>(DRAFTS))
      if (draft.desk === this.#screen) this.store.set(DRAFTS + draft.id, { ...draft, desk });
    this.outbox.followRename(this.project, project);
  };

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
      this.#set({ inOtherTab: true, correction: null, discarding: null });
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
    if (state.transientError && !state.info && this.#earlier?.info) {
      // The server cannot give the tasks again, so go on with those that were in hand.
      const { info, claimedTasks, correction } = this.#earlier;
      Object.assign(state, { info, claimedTasks, correction });
    }
    if (state.practice !== this.view.practice) {
      if (state.practice) this.store.set(`practice/${this.#screen}`, state.practice);
      else this.store.delete(`practice/${this.#screen}`);
    }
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
