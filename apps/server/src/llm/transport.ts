/** Sends requests to a model's server. Nothing that leaves this file holds the key. */

import { UserError } from "@stepmark/core";
import type { Model } from "@stepmark/db";
import { CallFailed } from "./call-failed.ts";
import { explainStatus, type Refusal } from "./explain-status.ts";

/** A shorter key is a stand-in such as "EMPTY", which a reply may hold by chance. */
const SHORTEST_SECRET = 8;

export interface Limits {
  /** In seconds, until the whole reply has arrived. */
  timeout: number;
  signal: AbortSignal;
}

/**
 * Sends a body, or with none a GET, and gives the reply's JSON. A path that starts with "/" is at the server's root,
 * outside `/v1`. It throws `CallFailed`, a `UserError` or the signal's reason.
 */
export type Send = (path: string, body: object | null, limits: Limits) => Promise<unknown>;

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

/** As it is, and as JSON may write it. */
function spellings(key: string): string[] {
  const escaped = JSON.stringify(key).slice(1, -1);
  return [escaped.replaceAll("/", "\\/"), escaped, key];
}

function addressOf({ url }: Model, path: string): URL {
  const address = new URL(url);
  const base = address.pathname.replace(/\/$/, "");
  address.pathname = path.startsWith("/") ? base.replace(/\/v1$/, "") + path : `${base}/${path}`;
  return address;
}

export async function createTransport(model: Model): Promise<Send> {
  const key = readKey(model);
  const hideKey = (text: string): string =>
    key ? spellings(key).reduce((hidden, each) => hidden.replaceAll(each, "[key]"), text) : text;
  const isAzureDeployment = model.url.includes("/openai/deployments/");
  const headers = {
    accept: "application/json",
    "content-type": "application/json",
    "user-agent": "stepmark",
    ...(key && (isAzureDeployment ? { "api-key": key } : { authorization: `Bearer ${key}` })),
  };
  // Node's own fetch gives up after 300 seconds, and long thinking takes more.
  const { request } = (await import("undici")).default;

  return async (path, body, { timeout, signal }) => {
    signal.throwIfAborted();
    const call = new AbortController();
    const abort = (): void => call.abort();
    const timer = setTimeout(abort, timeout * 1000);
    signal.addEventListener("abort", abort);
    let reply: { status: number; headers: Refusal["headers"]; text: string };
    try {
      const response = await request(addressOf(model, path), {
        method: body ? "POST" : "GET",
        body: body && JSON.stringify(body),
        headers,
        signal: call.signal,
        headersTimeout: 0,
        bodyTimeout: 0,
      });
      reply = { status: response.statusCode, headers: response.headers, text: await response.body.text() };
    } catch (error) {
      signal.throwIfAborted();
      if (call.signal.aborted) throw new CallFailed("timeout", `No reply within ${timeout} s.`);
      // The error itself is not passed on, since it might quote a header.
      throw new CallFailed(
        "unreachable",
        `The connection failed (${(error as { code?: string }).code ?? "no cause given"}).`,
      );
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", abort);
    }

    if (reply.status >= 300) throw explainStatus(model, { ...reply, text: hideKey(reply.text) });
    try {
      return JSON.parse(key && key.length >= SHORTEST_SECRET ? hideKey(reply.text) : reply.text);
    } catch {
      throw new CallFailed("malformed", "The reply is not JSON.");
    }
  };
}
