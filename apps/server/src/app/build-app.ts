import cookie from "@fastify/cookie";
import { type AccessRule, API_PREFIX } from "@stepmark/core";
import type { Db } from "@stepmark/db";
import Fastify, { type FastifyInstance, type FastifyServerOptions, LogController } from "fastify";
import { trustedProxies } from "../environment.ts";
import { sendError } from "../http/errors.ts";
import { dropForwardedPorts } from "../http/forwarded-for.ts";
import { limitAnonymousRequests, limitSendingTime, TIME_OUTS } from "../http/limits.ts";
import { logRequests } from "../http/log.ts";
import { withoutPrefix } from "../http/public-address.ts";
import { addSecurityHeaders } from "../http/security-headers.ts";
import { noSuchRoute, serveWebApp } from "../http/web-app.ts";
import { markInterruptedRuns } from "../runs/resume-runs.ts";
import { createJobRunner } from "../store/jobs/job-runner.ts";
import { authorise, type Grant } from "./authorise.ts";
import { startMaintenance } from "./maintenance.ts";
import { registerRoutes } from "./register-routes.ts";
import { startWorker } from "./start-worker.ts";

declare module "fastify" {
  interface FastifyContextConfig extends Partial<AccessRule> {}
  interface FastifyRequest {
    grant: Grant;
    /** For the log: whose credential or name the request came with. */
    account?: string;
  }
}

export async function buildApp(
  db: Db,
  logger: FastifyServerOptions["logger"] = false,
  startJob = startWorker,
): Promise<FastifyInstance> {
  const app = Fastify({
    logger,
    logController: new LogController({ disableRequestLogging: true }),
    ...TIME_OUTS,
    rewriteUrl: withoutPrefix(),
    // A request that arrives on an open connection during a shutdown is answered like any other.
    return503OnClosing: false,
    trustProxy: trustedProxies(),
    bodyLimit: 4 * 1024 ** 2,
    routerOptions: { maxParamLength: 1000 },
    frameworkErrors: sendError,
  });
  const services = { db, jobs: createJobRunner(db, app.log, startJob) };
  const stopMaintenance = startMaintenance(services, app.log);
  app.addHook("preClose", async () => {
    stopMaintenance();
    services.jobs.closing = true;
  });
  app.addHook("onClose", async () => {
    try {
      markInterruptedRuns(services);
    } finally {
      await services.jobs.stop();
    }
  });

  app.setErrorHandler(sendError);
  app.setNotFoundHandler((request) => {
    throw noSuchRoute(request);
  });
  // A form on another site can send text, but not JSON. An upload is read as a stream by its handler.
  app.removeContentTypeParser(["text/plain", "application/json"]);
  const parseJson = app.getDefaultJsonParser("error", "error");
  app.addContentTypeParser("application/json", { parseAs: "string" }, (request, body: string, done) =>
    body === "" ? done(null) : parseJson(request, body, done),
  );
  app.addContentTypeParser("application/octet-stream", (_request, _payload, done) => done(null));

  await app.register(cookie);
  await limitAnonymousRequests(app);
  logRequests(app);

  app.decorateRequest("grant");
  app.decorateRequest("account");
  app.addHook("onRequest", async (request, reply) => {
    dropForwardedPorts(request.headers);
    addSecurityHeaders(reply);
    try {
      if (!request.is404) request.grant = authorise(db, request, request.routeOptions.config);
    } finally {
      if (!request.grant?.user) limitSendingTime(request.raw);
    }
  });

  const open = { config: { access: "public" } } as const;
  app.get("/healthz", open, () => ({ ok: db.$client.open }));
  let description: Promise<object> | undefined;
  app.get(`${API_PREFIX}/openapi.json`, open, () => {
    description ??= import("./openapi.ts").then(({ describeApi }) => describeApi(services));
    return description;
  });
  registerRoutes(app, services);
  await serveWebApp(app);
  return app;
}
