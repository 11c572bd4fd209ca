import type { AssignmentView, Draft, Labels } from "@stepmark/core";
import type { Part, Work } from "../../components/editor/cursor.ts";
import type { Initial } from "../../components/editor/editor-state.ts";
import { ActiveClock } from "./active-clock.ts";
import { type PersonStore, randomId } from "./person-store.ts";

export const DRAFTS = "draft/";

/** A draft as this browser keeps it. */
export interface KeptDraft extends Draft {
  id: string;
  /** The screen that it belongs to. */
  desk: string;
  part: Part;
  correction: boolean;
  /** Whether it holds ratings that the server has not had. */
  unsent: boolean;
}

/** Labels that were submitted, and are opened again. */
export interface Reopened {
  labels: Labels;
  activeMs: number;
}

/** One task on screen: its ratings so far and its clock, both kept in the browser as they change. */
export class Sitting {
  /** The assignment's id for a task that starts blank, which can be rendered ahead. */
  readonly key: string;
  readonly assignment: AssignmentView;
  readonly reopened: Reopened | undefined;
  readonly initial: Initial;
  readonly clock: ActiveClock;
  /** Whether the server takes no draft of it, as of an assignment that was submitted. */
  local: boolean;
  readonly #store: PersonStore;
  #draft: KeptDraft;
  #ended = false;

  constructor(
    store: PersonStore,
    desk: string,
    assignment: AssignmentView,
    idleMs: () => number,
    reopened?: Reopened,
  ) {
    const { id } = assignment;
    const correction = reopened !== undefined;
    const kept = store.get<KeptDraft>(DRAFTS + id);
    const given = reopened ? { ...reopened.labels, activeMs: reopened.activeMs } : assignment.draft;
    const blank = { steps: [], cursor: -1, activeMs: 0, savedAt: 0, part: "step" as const, unsent: false };
    const fromServer = { ...blank, ...given, id, desk, correction };
    this.#draft = kept?.correction === correction && kept.savedAt >= fromServer.savedAt ? kept : fromServer;
    const { steps, outcome, cursor, part, activeMs } = this.#draft;
    this.initial = { steps, outcome, cursor: { step: cursor, part } };
    this.clock = new ActiveClock(Math.max(activeMs, fromServer.activeMs, kept?.activeMs ?? 0), idleMs);
    this.key = correction || this.#draft.savedAt > 0 ? randomId() : id;
    this.assignment = assignment;
    this.reopened = reopened;
    this.local = correction;
    this.#store = store;
  }

  get unsent(): boolean {
    return this.#draft.unsent;
  }

  change({ steps, outcome, cursor }: Work): void {
    const before = this.#draft;
    const rated =
      steps !== before.steps && JSON.stringify(said(steps)) !== JSON.stringify(said(before.steps));
    const unsent = before.unsent || rated || outcome !== before.outcome;
    const savedAt = Math.max(Date.now(), before.savedAt + 1);
    this.#draft = { ...before, steps, outcome, cursor: cursor.step, part: cursor.part, savedAt, unsent };
    this.keep();
  }

  /** Writes the draft, with the time so far, to the browser's storage. */
  keep(): void {
    if (this.#ended) return;
    this.#draft = { ...this.#draft, activeMs: this.clock.read(performance.now()) };
    this.#store.set(DRAFTS + this.assignment.id, this.#draft);
  }

  outgoing(): Draft | null {
    const { steps, outcome, cursor, activeMs, savedAt } = this.#draft;
    return this.local || savedAt === 0 ? null : { steps: said(steps), outcome, cursor, activeMs, savedAt };
  }

  acknowledge({ savedAt }: Draft): void {
    if (savedAt !== this.#draft.savedAt) return;
    this.#draft = { ...this.#draft, unsent: false };
    this.keep();
  }

  /** Takes the task off the screen, and gives its time. The draft stays unless it is done with. */
  end(draft: "keep" | "leave" | "delete"): number {
    this.clock.hide(performance.now());
    if (draft === "keep") this.keep();
    if (draft === "delete") this.#store.delete(DRAFTS + this.assignment.id);
    this.#ended = true;
    return this.clock.read(performance.now());
  }
}

/** Without the untouched steps at the end. */
function said(steps: Draft["steps"]): Draft["steps"] {
  return steps.slice(
    0,
    steps.findLastIndex((label) => label.rating !== null || Object.keys(label).length > 1) + 1,
  );
}
