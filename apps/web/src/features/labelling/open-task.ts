import type { AssignmentView, Draft, Labels } from "@stepmark/core";
import type { Part, Work } from "../../components/editor/cursor.ts";
import type { Initial } from "../../components/editor/editor-state.ts";
import { ActiveClock } from "./active-clock.ts";
import { type PersonStore, randomId } from "./person-store.ts";

export const DRAFTS = "draft/";

/** A draft in the browser's storage. Drafts outlive upgrades, so the field names must not change. */
export interface StoredDraft extends Draft {
  id: string;
  /** The source and project of the screen that it belongs to, such as "work/maths". */
  desk: string;
  part: Part;
  correction: boolean;
  /** The revision that a correction began from, which may no longer be the newest. */
  basedOn?: number;
  /** Whether it holds ratings that the server has not had. */
  unsent: boolean;
}

/** Labels that were submitted, and are opened again. */
export interface Reopened {
  labels: Labels;
  activeMs: number;
  /** Their revision. Absent for a submit that an earlier release queued. */
  revision?: number;
}

export type DraftWork = Work & Pick<Draft, "offered">;

/** One task on screen: its ratings so far and its clock, both kept in the browser as they change. */
export class OpenTask {
  /** The React key. A blank task uses the assignment's id, so that its prerendered editor is reused. */
  readonly key: string;
  readonly assignment: AssignmentView;
  readonly reopened: Reopened | undefined;
  readonly initial: Initial;
  readonly clock: ActiveClock;
  /** Whether the draft stays in the browser, as for a correction, of which the server keeps no draft. */
  localOnly: boolean;
  readonly #store: PersonStore;
  #draft: StoredDraft;
  #closed = false;

  constructor(
    store: PersonStore,
    screen: string,
    assignment: AssignmentView,
    idleMs: () => number,
    reopened?: Reopened,
  ) {
    const { id } = assignment;
    const correction = reopened !== undefined;
    const stored = store.get<StoredDraft>(DRAFTS + id);
    const given = reopened ? { ...reopened.labels, activeMs: reopened.activeMs } : assignment.draft;
    const blank = { steps: [], cursor: -1, activeMs: 0, savedAt: 0, part: "step" as const, unsent: false };
    const basedOn = reopened?.revision;
    const fromServer = { ...blank, ...given, id, desk: screen, correction, basedOn };
    this.#draft =
      stored?.correction === correction && stored.savedAt >= fromServer.savedAt ? stored : fromServer;
    const { steps, outcome, cursor, part, offered, activeMs } = this.#draft;
    this.initial = {
      steps,
      outcome,
      offered,
      reason: reopened?.labels.reason,
      cursor: { step: cursor, part },
    };
    this.clock = new ActiveClock(Math.max(activeMs, fromServer.activeMs, stored?.activeMs ?? 0), idleMs);
    this.key = correction || this.#draft.savedAt > 0 ? randomId() : id;
    this.assignment = assignment;
    this.reopened = reopened;
    this.localOnly = correction;
    this.#store = store;
  }

  get unsent(): boolean {
    return this.#draft.unsent;
  }

  /** The revision that the person saw when they began, or 0 for none. */
  get basedOn(): number | undefined {
    return this.reopened ? this.#draft.basedOn : 0;
  }

  change({ steps, outcome, cursor, offered }: DraftWork): void {
    const before = this.#draft;
    const rated =
      steps !== before.steps &&
      JSON.stringify(trimUntouched(steps)) !== JSON.stringify(trimUntouched(before.steps));
    const unsent = before.unsent || rated || outcome !== before.outcome;
    const savedAt = Math.max(Date.now(), before.savedAt + 1);
    this.#draft = {
      ...before,
      steps,
      outcome,
      cursor: cursor.step,
      part: cursor.part,
      offered,
      savedAt,
      unsent,
    };
    this.saveLocally();
  }

  /** Writes the draft, with the time so far, to the browser's storage. */
  saveLocally(): void {
    if (this.#closed) return;
    this.#draft = { ...this.#draft, activeMs: this.clock.read(performance.now()) };
    this.#store.set(DRAFTS + this.assignment.id, this.#draft);
  }

  draftToSend(): Draft | null {
    const { steps, outcome, cursor, part, offered, activeMs, savedAt } = this.#draft;
    return this.localOnly || savedAt === 0
      ? null
      : { steps: trimUntouched(steps), outcome, cursor, part, offered, activeMs, savedAt };
  }

  acknowledge({ savedAt }: Draft): void {
    if (savedAt !== this.#draft.savedAt) return;
    this.#draft = { ...this.#draft, unsent: false };
    this.saveLocally();
  }

  /** Stops the clock. The stored draft is saved, left as it is, or deleted. */
  close(draft: "save" | "leave" | "delete"): void {
    this.clock.hide(performance.now());
    if (draft === "save") this.saveLocally();
    if (draft === "delete") this.#store.delete(DRAFTS + this.assignment.id);
    this.#closed = true;
  }
}

/** Drops the untouched steps at the end. */
function trimUntouched(steps: Draft["steps"]): Draft["steps"] {
  return steps.slice(
    0,
    steps.findLastIndex((label) => label.rating !== null || Object.keys(label).length > 1) + 1,
  );
}
