import { type Api, capitalised, type FieldError, type PathParams } from "@stepmark/core";

export type RouteKey = keyof Api;

type Part<K extends RouteKey, Name extends string> =
  Api[K] extends Record<Name, { _zod: { input: infer Input } }> ? Record<Name, Input> : unknown;

/** A route's path parameters, beside its `query` and `body`. */
export type ApiInput<K extends RouteKey> = PathParams<K> & Partial<Part<K, "query">> & Part<K, "body">;
export type ApiOutput<K extends RouteKey> = Api[K] extends { response: { _zod: { output: infer Output } } }
  ? Output
  : never;

interface ErrorDetail {
  fields?: FieldError[];
  current?: unknown;
}

export class ApiError extends Error {
  /** 0 when the server could not be reached. */
  readonly status: number;
  readonly code: string;
  readonly fields: FieldError[];
  /** Where the request rested on something that has changed since: what that is now. */
  readonly current: unknown;

  constructor(status: number, code: string, message: string, { fields = [], current }: ErrorDetail = {}) {
    super(message);
    this.status = status;
    this.code = code;
    this.fields = fields;
    this.current = current;
  }

  get retryable(): boolean {
    return this.status === 0 || this.status === 408 || this.status === 429 || this.status >= 500;
  }
}

/** Whether the server refused a write because what its `basedOn` names has changed since. */
export function isStale(error: unknown): error is ApiError {
  return error instanceof ApiError && error.code === "stale";
}

export function isRenamed(error: unknown): error is ApiError {
  return error instanceof ApiError && error.code === "renamed";
}

/** Fired on `window` when the server no longer knows this browser's sign-in. */
export const SIGNED_OUT_EVENT = "stepmark:signed-out";

/** The server refuses a cookie's writes without this header, which another site cannot set. */
export const CSRF_HEADER = { "x-stepmark-request": "1" };

export function urlOf<K extends RouteKey>(key: K, input: PathParams<K> & Partial<Part<K, "query">>): string {
  const values = input as Record<string, string> & { query?: Record<string, unknown> };
  const path = key
    .slice(key.indexOf("/"))
    .replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(values[name] ?? ""));
  const url = new URL(`api/v1${path}`, document.baseURI);
  for (const [name, value] of Object.entries(values.query ?? {})) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  return url.href;
}

export async function call<K extends RouteKey>(
  key: K,
  input: ApiInput<K>,
  init?: Pick<RequestInit, "signal" | "keepalive">,
): Promise<ApiOutput<K>> {
  const { body } = input as { body?: unknown };
  let status = 0;
  let text = "";
  try {
    const response = await fetch(urlOf(key, input), {
      ...init,
      method: key.slice(0, key.indexOf(" ")),
      headers: body === undefined ? CSRF_HEADER : { ...CSRF_HEADER, "content-type": "application/json" },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    text = await response.text();
    status = response.status;
  } catch {
    // Reported below, as status 0.
  }
  return readAnswer(status, text) as ApiOutput<K>;
}

/** The value of a response, or its failure as an `ApiError`. */
export function readAnswer(status: number, text: string): unknown {
  let answer: { error?: { code: string; message: string } & ErrorDetail };
  try {
    answer = JSON.parse(text);
  } catch {
    // Not a Stepmark response: the network is down, or a proxy or a captive portal answered.
    if (status === 413)
      throw new ApiError(413, "too-large", "A proxy in front of Stepmark refused this as too large.");
    throw new ApiError(
      0,
      "unreachable",
      "The server cannot be reached. Check your connection and try again.",
    );
  }
  if (status < 300) return answer;
  if (!answer.error) throw new ApiError(status, "failed", `The server answered ${status}.`);
  const { code, message, ...detail } = answer.error;
  if (code === "not-signed-in") {
    window.dispatchEvent(new Event(SIGNED_OUT_EVENT));
    throw new ApiError(status, code, "Your sign-in had ended. Once you have signed in, try this again.");
  }
  // A schema's own account of a bad value is written for scripts.
  const fromSchema = detail.fields?.some((each) => each.message !== message);
  throw new ApiError(status, code, fromSchema ? describeFields(detail.fields) : message, detail);
}

/** "Pass mark: Must be at most 1.", for where no form shows each message beside its field. */
function describeFields(fields: FieldError[] = []): string {
  const lines = fields.map(({ field, message }) => {
    const name = /(\w+)(?:\[\d+\])*$/
      .exec(field)?.[1]
      ?.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
    return name ? `${capitalised(name)}: ${message}` : message;
  });
  return [...new Set(lines)].join("\n");
}
