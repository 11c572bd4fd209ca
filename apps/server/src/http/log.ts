/** The server's log: JSON lines on standard error. No header, query or body is ever written to it. */
import type { FastifyInstance, FastifyRequest, FastifyServerOptions } from "fastify";
import { isHttps, isLoopback } from "./public-address.ts";

/** Statuses that mean access was refused. They are logged as warnings. */
const REFUSALS = [401, 403, 410, 429];

export function loggerOptions(
  level: string,
  stream: { write(line: string): void } = process.stderr,
): FastifyServerOptions["logger"] {
  return {
    level,
    stream,
    base: null,
    timestamp: () => `,"time":"${new Date().toISOString()}"`,
    serializers: { err: describeError },
  };
}

/** Tokens, sign-ins and links all have this shape, and people paste them into addresses. */
function withoutSecrets(text: string): string {
  return text.replace(/[\da-f]{48,}/g, "[secret]");
}

/** Only these fields, since libraries hang requests and their headers on errors. */
function describeError(error: Error): {
  type: string;
  message: string;
  stack: string;
  code?: unknown;
  cause?: unknown;
} {
  const { name, message, stack = "", code, cause } = error as Error & { code?: unknown };
  return {
    type: name,
    code,
    message: withoutSecrets(String(message ?? error)),
    stack: withoutSecrets(stack),
    cause: cause instanceof Error ? withoutSecrets(String(cause)) : undefined,
  };
}

function describeRequest({ method, url, ip, account }: FastifyRequest): object {
  return { method, path: withoutSecrets(url.split(/[?#]/, 1)[0] ?? "").slice(0, 300), address: ip, account };
}

export function logFailure(request: FastifyRequest, status: number, code: string, error: unknown): void {
  const line = { ...describeRequest(request), status, code };
  if (status >= 500) request.log.error({ ...line, err: error }, "request failed");
  else request.log[REFUSALS.includes(status) ? "warn" : "info"](line, "request refused");
}

/** For a change in who can get in. */
export function logEvent(request: FastifyRequest, event: string, detail?: object): void {
  request.log.info({ ...describeRequest(request), ...detail }, event);
}

/** For a request that has carried a password. */
export function warnIfUnencrypted(request: FastifyRequest): void {
  if (isHttps(request) || isLoopback(request.ip)) return;
  request.log.warn(describeRequest(request), "a password crossed the network without HTTPS");
}

export function logRequests(app: FastifyInstance): void {
  if (app.log.level !== "debug") return;
  app.addHook("onResponse", (request, reply, done) => {
    const line = { ...describeRequest(request), status: reply.statusCode, ms: Math.round(reply.elapsedTime) };
    request.log.debug(line, "request");
    done();
  });
}
