import { UserError } from "@stepmark/core";
import type { Model } from "@stepmark/db";
import { CallFailed } from "./call-failed.ts";
import { explainStatus } from "./explain-status.ts";
import { readCompletion, readUsage, type Usage } from "./read-completion.ts";

interface Question {
  prompt: string;
  temperature: number;
  maxTokens: number;
  /** In seconds, until the whole reply has arrived. */
  timeout: number;
  signal: AbortSignal;
  /** Told of every reply, since one that is of no use is paid for too. */
  onUsage?: (usage: Usage) => void;
}

/** Sends one request and gives the reply's text. It throws `CallFailed`, a `UserError` or the signal's reason. */
type Ask = (question: Question) => Promise<string>;

/** A shorter key is a stand-in such as "EMPTY", which a reply may hold by chance. */
const SHORTEST_SECRET = 8;

export function readKey({ name, keyEnv }: Model): string | null {
  if (keyEnv === null) return null;
  const key = process.env[keyEnv]?.trim();
  const fault = (cause: string): UserError =>
    new UserError("no-key", `${name} takes its key from ${keyEnv}, which ${cause}`, 409);
  if (!key) throw fault("is not set. Set it for the command or the server that makes the calls.");
  // Node would refuse such a header with a message that quotes it.
  if (!/^[!-~]+$/.test(key)) throw fault("holds a space, a line break or a character outside ASCII.");
  return key;
}

export async function connect(model: Model): Promise<Ask> {
  const key = readKey(model);
  const hideKey = (text: string): string =>
    key ? text.replaceAll(key, "[key]").replaceAll(JSON.stringify(key).slice(1, -1), "[key]") : text;
  const { OpenAI, APIError } = await import("openai");
  const headers = {
    accept: "application/json",
    "content-type": "application/json",
    ...(key && { authorization: `Bearer ${key}` }),
  };
  const client = new OpenAI({
    baseURL: model.url,
    apiKey: "unused",
    logLevel: "off",
    // Its own retries cannot be cancelled, counted against a cap, or shared among calls.
    maxRetries: 0,
    // The client builds headers from several OPENAI_* variables, so none of its headers is sent.
    fetch: (url, init) => fetch(url, { ...init, headers, redirect: "manual" }),
  });

  // No error is passed on or kept as a cause: only words that are known to hold no key.
  function explain(error: unknown): Error {
    if (error instanceof APIError && error.status !== undefined) {
      const { status, headers, code, message } = error;
      return explainStatus(model, { status, headers, code, said: hideKey(message) });
    }
    if (error instanceof SyntaxError) return new CallFailed("malformed", "The reply is not JSON.");
    return new CallFailed("unreachable", `The connection failed (${systemCode(error) ?? "no cause given"}).`);
  }

  return async ({ prompt, temperature, maxTokens, timeout, signal, onUsage }) => {
    signal.throwIfAborted();
    // The client's own timeout ends with the headers, and would wait for ever on a stalled body.
    const call = new AbortController();
    const abort = (): void => call.abort();
    const timer = setTimeout(abort, timeout * 1000);
    signal.addEventListener("abort", abort);
    let body: unknown;
    try {
      // Neither `n` nor a JSON schema is sent: servers ignore them, or refuse the request.
      body = await client.chat.completions.create(
        {
          model: model.model,
          messages: [{ role: "user", content: prompt }],
          temperature,
          max_completion_tokens: maxTokens,
        },
        { signal: call.signal },
      );
    } catch (error) {
      signal.throwIfAborted();
      throw call.signal.aborted ? new CallFailed("timeout", `No reply within ${timeout} s.`) : explain(error);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
    }
    onUsage?.(readUsage(body));
    const text = readCompletion(body);
    return key && key.length >= SHORTEST_SECRET ? hideKey(text) : text;
  };
}

function systemCode(error: unknown): string | null {
  const { code, cause } = (error ?? {}) as { code?: unknown; cause?: unknown };
  if (typeof code === "string") return code;
  return cause ? systemCode(cause) : null;
}
