import { formatDuration, UserError } from "@stepmark/core";
import type { Model } from "@stepmark/db";
import { z } from "zod";
import { CallFailed } from "./call-failed.ts";

const LONGEST_WAIT_MS = 15 * 60_000;

export interface Refusal {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  /** The reply's body, with the key taken out. */
  text: string;
}

const NO_CREDIT = /insufficient_quota|credit_balance_exhausted|usage_limit_exceeded|spend_limit_exceeded/;
const TOO_LONG = /context[ _](length|size|window)|maximum model length|max_model_len|prompt is too long/i;

const word = z.string().catch("");
const errorSchema = z.object({ message: word, type: word, code: word, param: word });

/** OpenAI nests an error under `error`, Ollama puts a string there, and older vLLM has it at the top. */
function readError(text: string): z.infer<typeof errorSchema> {
  try {
    const body = JSON.parse(text);
    const error = errorSchema.parse(
      typeof body.error === "string" ? { message: body.error } : (body.error ?? body),
    );
    return { ...error, message: error.message || text };
  } catch {
    return { message: text, type: "", code: "", param: "" };
  }
}

/** An HTTP error as the failure of one call, or as a reason to stop calling at all. */
export function explainStatus(model: Model, { status, headers, text }: Refusal): CallFailed | UserError {
  const { message, type, code, param } = readError(text);
  const said = `${status} ${message}`;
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
  if (status === 402 || NO_CREDIT.test(`${type} ${code}`))
    return stop("says that the account has no credit left.");
  if (status === 413 || (status === 400 && TOO_LONG.test(`${message} ${type} ${code}`)))
    return new CallFailed("too-long", answered);
  if (status < 500 && status !== 408 && status !== 429)
    return Object.assign(new CallFailed("rejected", answered), { about: param || message });
  const wait = retryAfterMs(headers);
  if (wait !== null && wait > LONGEST_WAIT_MS)
    return stop(`asks for a wait of ${formatDuration(wait)}. Run it again after that.`);
  return new CallFailed(status === 429 ? "rate-limited" : "server-error", answered, wait);
}

/** Retry-After is a number of seconds or a date (RFC 9110, section 10.2.3). OpenAI and Azure add a finer header. */
function retryAfterMs(headers: Refusal["headers"]): number | null {
  const exact = Number.parseFloat(String(headers["retry-after-ms"]));
  if (exact >= 0) return exact;
  const value = headers["retry-after"]?.toString();
  if (!value) return null;
  const wait = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return Number.isNaN(wait) ? null : Math.max(0, wait);
}
