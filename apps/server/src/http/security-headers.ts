import helmet from "@fastify/helmet";
import type { FastifyInstance, FastifyReply } from "fastify";
import { isHttps } from "./public-address.ts";

export async function addSecurityHeaders(app: FastifyInstance): Promise<void> {
  await app.register(helmet, {
    strictTransportSecurity: false,
    xFrameOptions: { action: "deny" },
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        // KaTeX places every symbol with a style attribute.
        styleSrcAttr: ["'unsafe-inline'"],
        objectSrc: ["'none'"],
        // The page's <base> is what lets one build serve under any path prefix.
        baseUri: ["'self'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
  });
  app.addHook("onRequest", (_request, reply, done) => {
    requireHttps(reply);
    done();
  });
}

/** The router refuses a malformed address before any hook runs, so that answer has none of the above. */
export function ensureSecurityHeaders(reply: FastifyReply): void {
  if (reply.hasHeader("content-security-policy")) return;
  requireHttps(reply);
  reply.headers({
    "content-security-policy": "default-src 'self';frame-ancestors 'none'",
    "x-content-type-options": "nosniff",
    "referrer-policy": "no-referrer",
    "cache-control": "no-store",
  });
}

function requireHttps(reply: FastifyReply): void {
  // Not for subdomains: Stepmark may live under a path of a host whose subdomains are other people's.
  if (isHttps(reply.request)) reply.header("strict-transport-security", "max-age=31536000");
}
