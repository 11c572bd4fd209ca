import helmet from "@fastify/helmet";
import type { FastifyInstance } from "fastify";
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
  app.addHook("onRequest", (request, reply, done) => {
    // Not for subdomains: Stepmark may live under a path of a host whose subdomains are other people's.
    if (isHttps(request)) reply.header("strict-transport-security", "max-age=31536000");
    done();
  });
}
