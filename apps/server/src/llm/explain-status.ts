import { formatDuration, UserError } from "@stepmark/core";
import type { Model } from "@stepmark/db";
import { CallFailed } from "./call-failed.ts";

const LONGEST_WAIT_MS = 15 * 60_000;

interface Refusal {
  status: number;
  headers: Headers | undefined;
  code: unknown;
  /** The server's own words, with the key taken out. */
  said: string;
}

/** An HTTP error as the failure of one call, or as a reason to stop calling at all. */
export function explainStatus(
  model: Model,
  { status, headers, code, said }: Refusal,
): CallFailed | UserError {
  const stop = (cause: string): UserError =>
    new UserError("model-refused", `The server of ${model.name} ${cause}`, 502);
  const answered = `The server answered ${said.replace(/\s+/g, " ").slice(0, 300)}`;
  if (status < 400)
    return stop("answered with a redirect, which is never followed. Add the model again with its final URL.");
  // Its words are left out here, as some servers quote a part of the key.
  if (status === 401 || status === 403) {
    const remedy = model.keyEnv ? `Check the key in ${model.keyEnv}.` : "Add the model again with --key-env.";
    return stop(`refused access (${status}). ${remedy}`);
  }
  if (status === 404 || status === 405)
    return stop(`has no "${model.model}" at its URL, which usually ends in /v1. Check both.\n${answered}`);
  if (status === 402 || code === "insufficient_quota")
    return stop("says that the account has no credit left.");
  if (status < 500 && status !== 408 && status !== 429) return new CallFailed("rejected", answered);
  const wait = retryAfterMs(headers);
  if (wait !== null && wait > LONGEST_WAIT_MS)
    return stop(`asks for a wait of ${formatDuration(wait)}. Run it again after that.`);
  return new CallFailed(status === 429 ? "rate-limited" : "server-error", answered, wait);
}

/** Retry-After is a number of seconds or a date (RFC 9110, section 10.2.3). */
function retryAfterMs(headers: Headers | undefined): number | null {
  const value = headers?.get("retry-after");
  if (!value) return null;
  const wait = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isNaN(wait) ? null : Math.max(0, wait);
}
