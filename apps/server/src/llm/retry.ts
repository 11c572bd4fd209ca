import { setTimeout as sleep } from "node:timers/promises";
import type { CallFailure } from "@stepmark/core";
import { CallFailed } from "./call-failed.ts";

/** Only failures that cost nothing are retried. A reply that came late or was of no use may have been paid for. */
const RETRIES: Partial<Record<CallFailure, number>> = {
  "rate-limited": 8,
  "server-error": 3,
  unreachable: 3,
};
const FIRST_WAIT_MS = 250;

interface Retrier {
  attempt<T>(call: () => Promise<T>): Promise<T>;
  /** How long every call is still held back, at the server's request. */
  pausedMs(): number;
}

/** Retries with growing waits. A rate limit or a Retry-After holds back all the calls that share it. */
export function createRetrier(signal: AbortSignal): Retrier {
  let pausedUntil = 0;
  const pausedMs = (): number => Math.max(0, pausedUntil - performance.now());
  const wait = (ms: number): Promise<void> =>
    sleep(ms, undefined, { signal }).catch(() => signal.throwIfAborted());

  async function attempt<T>(call: () => Promise<T>): Promise<T> {
    for (let retries = 0; ; retries++) {
      while (pausedMs() > 0) await wait(pausedMs());
      try {
        return await call();
      } catch (error) {
        if (!(error instanceof CallFailed)) throw error;
        const ms = error.retryAfterMs ?? FIRST_WAIT_MS * 2 ** retries * (1 + Math.random() / 4);
        const shared = error.kind === "rate-limited" || error.retryAfterMs !== null;
        if (shared) pausedUntil = Math.max(pausedUntil, performance.now() + ms);
        if (retries >= (RETRIES[error.kind] ?? 0)) throw error;
        if (!shared) await wait(ms);
      }
    }
  }
  return { attempt, pausedMs };
}
