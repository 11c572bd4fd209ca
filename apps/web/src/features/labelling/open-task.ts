import {
  type AssignmentView,
  type Draft,
  type DraftWrite,
  isUntouched,
  type Labels,
  type Submission,
} from "@stepmark/core";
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
  /** What it began from, which may no longer be the newest: a correction's revision, or the `savedAt` of the server's draft. */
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
  /** Whether the server refused the draft for another browser's. It stays here until the person chooses. */
  inConflict = false;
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
    const basedOn = reopened ? reopened.revision : (assignment.draft?.savedAt ?? 0);
    const fromServer = { ...blank, ...given, id, desk: screen, correction, basedOn, writer: randomId() };
    // Unsent ratings are never dropped for a later draft: sending them brings up the choice, if they have a writer.
    const goesOn =
      stored?.correction === correction &&
      (stored.savedAt >= fromServer.savedAt || (stored.unsent && stored.writer));
    this.#draft = goesOn ? stored : fromServer;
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

  get draft(): DraftWrite {
    const { steps, outcome, cursor, part, offered, activeMs, savedAt, writer, basedOn } = this.#draft;
    return {
      steps: trimUntouched(steps),
      outcome,
      cursor,
      part,
      offered,
      activeMs,
      savedAt,
      writer,
      basedOn,
    };
  }

  /** For a submit, so that it replaces no draft unseen. Whoever has been shown a conflict, and submits, has chosen. */
  get origin(): Submission["draft"] {
    const { writer, basedOn } = this.#draft;
    return this.localOnly ? undefined : { writer, basedOn };
  }

  draftToSend(): DraftWrite | null {
    return this.localOnly || this.#draft.savedAt === 0 ? null : this.draft;
  }

  /** Stops sending the draft, which the server has refused. */
  keepLocal(inConflict: boolean): void {
    this.localOnly = true;
    this.inConflict = inConflict;
    if (!inConflict) return;
    this.#draft = { ...this.#draft, unsent: true };
    this.saveLocally();
  }

  /** Sends the draft again, to replace another browser's. */
  replace(theirs: Draft): void {
    const savedAt = Math.max(theirs.savedAt, this.#draft.savedAt) + 1;
    this.#draft = { ...this.#draft, basedOn: theirs.savedAt, savedAt };
    this.localOnly = false;
    this.inConflict = false;
    this.saveLocally();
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
  return steps.slice(0, steps.findLastIndex((label) => !isUntouched(label)) + 1);
}
