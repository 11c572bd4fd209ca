import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fastifyStatic from "@fastify/static";
import { UserError } from "@stepmark/core";
import type { FastifyInstance } from "fastify";
import { publicUrl } from "../environment.ts";

// Beside the bundle. It is absent when the server runs from source, where Vite serves the pages.
const WEB = fileURLToPath(new URL("../web", import.meta.url));

const config = { access: "public" } as const;

/** Serves the built pages. Any path outside the API gets the app, which does its own routing. */
export async function serveWebApp(app: FastifyInstance): Promise<void> {
  if (!existsSync(join(WEB, "index.html"))) return;
  const base = (publicUrl()?.pathname ?? "/").replaceAll("&", "&amp;");
  const page = readFileSync(join(WEB, "index.html"), "utf8").replace(
    '<base href="/"',
    () => `<base href="${base}"`,
  );

  await app.register(fastifyStatic, { root: WEB, serve: false, preCompressed: true });
  app.get<{ Params: { file: string } }>("/assets/:file", { config }, (request, reply) =>
    reply.sendFile(request.params.file, join(WEB, "assets"), { maxAge: "365d", immutable: true }),
  );
  app.get("/favicon.svg", { config }, (_, reply) => reply.sendFile("favicon.svg", { maxAge: "1d" }));
  app.get("/*", { config }, (request, reply) => {
    // A script that leaves out the API's prefix sends a token, and does not ask for a page.
    const { authorization = "", accept = "" } = request.headers;
    const fromScript = /^Bearer /i.test(authorization) && !accept.includes("text/html");
    if (request.url.startsWith("/api/") || fromScript) throw noSuchRoute(request);
    return reply.type("text/html; charset=utf-8").header("cache-control", "no-cache").send(page);
  });
}

export function noSuchRoute({ method, url }: { method: string; url: string }): UserError {
  return new UserError(
    "not-found",
    `There is no route ${method} ${url.split("?")[0]}. They begin with /api/v1, and are listed at /api/v1/openapi.json.`,
    404,
  );
}
