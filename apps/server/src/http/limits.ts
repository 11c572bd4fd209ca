/** Limits on requests from people who have not signed in. Nothing here slows a signed-in claim or submit. */
import type { IncomingMessage } from "node:http";
import rateLimit, { normalizeIP } from "@fastify/rate-limit";
import { API_PREFIX, UserError } from "@stepmark/core";
import type { FastifyInstance, FastifyRequest } from "fastify";

export const TIME_OUTS = {
  /** How long a connection may be idle. It must exceed the minute for which a request may wait for a job. */
  connectionTimeout: 120_000,
  /** Sending one request, which may be an upload of gigabytes. */
  requestTimeout: 3_600_000,
};

const ANONYMOUS_SENDING_MS = 30_000;
const ANONYMOUS_BODY_BYTES = 16 * 1024;
/** Joining takes two requests and signing in one, so this is far more than a full room needs. */
const ANONYMOUS_REQUESTS_A_MINUTE = 600;

/** The address by which attempts are counted. With IPv6, one subscriber has a whole /64. */
export function senderOf(request: FastifyRequest): string {
  return normalizeIP(request.ip);
}

/** Limits the size and the rate of requests to the API's public routes. Call it before they are added. */
export async function limitAnonymousRequests(app: FastifyInstance): Promise<void> {
  await app.register(rateLimit, { global: false });
  const limitTo = (max: number): ReturnType<FastifyInstance["rateLimit"]> =>
    app.rateLimit({
      max,
      timeWindow: 60_000,
      errorResponseBuilder: (_, { after }) =>
        new UserError(
          "too-many-requests",
          `Too many requests from this address. Try again in ${after}.`,
          429,
        ),
    });
  const shared = limitTo(ANONYMOUS_REQUESTS_A_MINUTE);
  app.addHook("onRoute", (route) => {
    if (route.config?.access !== "public" || !route.url.startsWith(API_PREFIX)) return;
    route.bodyLimit = ANONYMOUS_BODY_BYTES;
    route.onRequest = route.config.requestsAMinute ? limitTo(route.config.requestsAMinute) : shared;
  });
}

/** Drops the connection of a request whose body is sent a little at a time, to hold it open. */
export function limitSendingTime(request: IncomingMessage): void {
  if (!request.headers["content-length"] && !request.headers["transfer-encoding"]) return;
  const timer = setTimeout(() => request.complete || request.destroy(), ANONYMOUS_SENDING_MS).unref();
  request.once("close", () => clearTimeout(timer));
}
