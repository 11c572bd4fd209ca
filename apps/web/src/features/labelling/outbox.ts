import type { AssignmentView, Receipt, Submission } from "@stepmark/core";
import { ApiError } from "../../lib/api.ts";
import { type PersonStore, randomId } from "./person-store.ts";

export const OUTBOX = "outbox/";
const RETRY_MS = 1500;
/** A submit with no answer after this long is sent again, without cancelling the first request. */
const RESEND_AFTER_MS = 3000;

export interface QueuedSubmit {
  /** The assignment's id. */
  id: string;
  project: string;
  stage: AssignmentView["stage"];
  /** The start of the problem, to recognise it by. */
  problem: string;
  /** False for the assignment's first submit. */
  correction: boolean;
  /** For a correction, the time that had been spent before it. */
  earlierMs?: number;
  submission: Submission & { submissionId: string };
  queuedAt: number;
  /** Why the server refused it. It is not retried until the annotator acts on it. */
  refusal?: string;
  /** Whether that was because the task had been rated or submitted somewhere else. */
  conflict?: boolean;
}

export type Delivery = { entry: QueuedSubmit; receipt: Receipt } | { entry: QueuedSubmit; error: ApiError };

/** Submits that the server has not yet acknowledged. Any tab may send them, since a repeat changes nothing. */
export class Outbox {
  readonly store: PersonStore;
  readonly #send: (entry: QueuedSubmit) => Promise<Receipt>;
  readonly #listeners = new Set<(delivery: Delivery) => void>();
  /** When each submit may next be tried. */
  readonly #due = new Map<string, number>();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #signedOut = false;
  #failure: ApiError | null = null;

  constructor(store: PersonStore, send: (entry: QueuedSubmit) => Promise<Receipt>) {
    this.store = store;
    this.#send = send;
  }

  entries(): QueuedSubmit[] {
    return this.store.list<QueuedSubmit>(OUTBOX).sort((a, b) => a.queuedAt - b.queuedAt);
  }

  /** Why submits are waiting, if the last attempt failed. */
  get transientError(): ApiError | null {
    return this.#failure && this.entries().some((entry) => !entry.refusal) ? this.#failure : null;
  }

  /** Queues a submit, in place of any refused one for the same assignment. */
  add(entry: Omit<QueuedSubmit, "submission" | "queuedAt">, submission: Submission): void {
    const earlier = this.entries();
    const queuedAt = Math.max(Date.now(), ...earlier.map((each) => each.queuedAt + 1));
    this.#put({ ...entry, submission: { ...submission, submissionId: randomId() }, queuedAt });
    for (const each of earlier) if (each.id === entry.id && each.refusal) this.remove(each);
    this.flush();
  }

  remove(entry: QueuedSubmit): void {
    this.store.delete(OUTBOX + entry.submission.submissionId);
    this.#due.delete(entry.submission.submissionId);
  }

  /** After a conflict, `basedOn` names the revision that the annotator has chosen to replace, along with any draft. */
  sendAgain(entry: QueuedSubmit, basedOn?: number): void {
    this.#put({
      ...entry,
      submission: { ...entry.submission, ...(basedOn !== undefined && { basedOn, draft: undefined }) },
      refusal: undefined,
      conflict: undefined,
    });
    this.#due.delete(entry.submission.submissionId);
    this.resume();
  }

  followRename(from: string, project: string): void {
    for (const entry of this.entries())
      if (entry.project.toLowerCase() === from.toLowerCase()) this.#put({ ...entry, project });
  }

  /** Goes on sending, once the person is known to be signed in. */
  resume(): void {
    if (this.#signedOut) {
      this.#failure = null;
      this.#due.clear();
    }
    this.#signedOut = false;
    this.flush();
  }

  listen(listener: (delivery: Delivery) => void, signal: AbortSignal): void {
    this.#listeners.add(listener);
    signal.addEventListener("abort", () => this.#listeners.delete(listener));
  }

  flush(): void {
    clearTimeout(this.#timer);
    const waiting = this.entries().filter((entry) => !entry.refusal);
    if (this.#signedOut || waiting.length === 0) return;
    for (const entry of waiting) {
      // A correction waits for the submit that it corrects.
      const first = waiting.find((each) => each.id === entry.id) === entry;
      if (first && performance.now() >= (this.#due.get(entry.submission.submissionId) ?? 0))
        void this.#attempt(entry);
    }
    this.#timer = setTimeout(() => this.flush(), 500);
  }

  async #attempt(entry: QueuedSubmit): Promise<void> {
    const { submissionId } = entry.submission;
    this.#due.set(submissionId, performance.now() + RESEND_AFTER_MS);
    let delivery: Delivery;
    try {
      delivery = { entry, receipt: await this.#send(entry) };
      this.remove(entry);
    } catch (thrown) {
      // Another attempt or another tab may have got it through meanwhile.
      if (!this.store.get(OUTBOX + submissionId)) return;
      const error = thrown instanceof ApiError ? thrown : new ApiError(0, "unreachable", String(thrown));
      delivery = { entry, error };
      this.#due.set(submissionId, performance.now() + RETRY_MS);
      if (error.status === 401) this.#signedOut = true;
      else if (!error.retryable) this.#refuse(entry, error);
    }
    this.#failure = "error" in delivery ? asTransient(delivery.error) : null;
    for (const listener of this.#listeners) listener(delivery);
    this.flush();
  }

  #refuse(entry: QueuedSubmit, { message, code }: ApiError): void {
    const later = this.entries().filter((each) => each.id === entry.id && each.queuedAt > entry.queuedAt);
    if (later.length === 0) {
      this.#put({ ...entry, refusal: message, conflict: code === "stale" });
      return;
    }
    // Sending this one again would undo its queued corrections, so drop it. They had counted on its revision.
    this.remove(entry);
    for (const each of later) {
      const { basedOn } = each.submission;
      this.#put({ ...each, submission: { ...each.submission, basedOn: basedOn && basedOn - 1 } });
    }
  }

  #put(entry: QueuedSubmit): void {
    this.store.set(OUTBOX + entry.submission.submissionId, entry);
  }
}

/** The newest revision that an annotator has seen, once this submit is dealt with. A refused one made none. */
export function revisionAfter({ submission: { basedOn }, refusal }: QueuedSubmit): number | undefined {
  return refusal || basedOn === undefined ? basedOn : basedOn + 1;
}

/** The error, if retrying or signing in may fix it. Otherwise null. */
export function asTransient(error: unknown): ApiError | null {
  return error instanceof ApiError && (error.retryable || error.status === 401) ? error : null;
}
