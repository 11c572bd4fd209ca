import { IncomingMessage, type OutgoingHttpHeaders, ServerResponse } from "node:http";
import { Socket } from "node:net";
import type { FastifyReply } from "fastify";
import helmet from "helmet";
import { isHttps } from "./public-address.ts";

/** Helmet is called directly, once: its Fastify plugin works in a hook, which a malformed address never reaches. */
function helmetHeaders(): OutgoingHttpHeaders {
  const response = new ServerResponse(new IncomingMessage(new Socket()));
  helmet({
    strictTransportSecurity: false,
    xFrameOptions: { action: "deny" },
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        // The preview of an import has its pictures inline, since nothing is stored yet.
        imgSrc: ["'self'", "data:"],
        // KaTeX places every symbol with a style attribute.
        styleSrcAttr: ["'unsafe-inline'"],
        objectSrc: ["'none'"],
        // The page's <base> is what lets one build serve under any path prefix.
        baseUri: ["'self'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
  })(response.req, response, () => {});
  return response.getHeaders();
}

// Pages and static files override this with their own cache headers.
const HEADERS = { ...helmetHeaders(), "cache-control": "no-store" };

/** Call it for errors too: the router refuses a malformed address before any hook runs. */
export function addSecurityHeaders(reply: FastifyReply): void {
  reply.headers(HEADERS);
  // Not for subdomains: Stepmark may live under a path of a host whose subdomains are other people's.
  if (isHttps(reply.request)) reply.header("strict-transport-security", "max-age=31536000");
}
