import { API_PREFIX, type Api, errorSchema, ROUTE_GROUPS, type Route, type Routes } from "@stepmark/core";
import { writeInGroup } from "@stepmark/db";
import type { FastifyInstance, FastifySchemaCompiler } from "fastify";
import { serializerCompiler } from "fastify-type-provider-zod";
import { z } from "zod";
import { peopleHandlers } from "../accounts/people/routes.ts";
import { accountHandlers } from "../accounts/routes.ts";
import { signOnHandlers } from "../accounts/sign-on/routes.ts";
import { exportHandlers } from "../exports/routes.ts";
import type { Handlers } from "../http/handlers.ts";
import { importHandlers } from "../imports/routes.ts";
import { labellingHandlers } from "../labelling/routes.ts";
import { jobHandlers } from "../operations/job-routes.ts";
import { webhookHandlers } from "../operations/webhooks/routes.ts";
import { crowdHandlers } from "../projects/crowds/routes.ts";
import { guidelinesHandlers } from "../projects/guidelines/routes.ts";
import { lifecycleHandlers } from "../projects/lifecycle/routes.ts";
import { projectHandlers } from "../projects/routes.ts";
import { feedbackHandlers } from "../quality/feedback/routes.ts";
import { goldHandlers } from "../quality/gold/routes.ts";
import { reviewHandlers } from "../quality/review/routes.ts";
import { qualityHandlers } from "../quality/routes.ts";
import { startPendingChanges, waitForPendingChanges } from "../queue/start-pending-changes.ts";
import { runHandlers } from "../runs/routes.ts";
import { scorerHandlers } from "../scorers/routes.ts";
import { activityHandlers } from "../solutions/activity/routes.ts";
import { imageHandlers } from "../solutions/image-routes.ts";
import { solutionHandlers } from "../solutions/routes.ts";
import type { Services } from "../store/services.ts";
import { validate } from "../validate.ts";

const HANDLERS: { [Topic in keyof typeof ROUTE_GROUPS]: Handlers<(typeof ROUTE_GROUPS)[Topic]> } = {
  accounts: accountHandlers,
  exports: exportHandlers,
  feedback: feedbackHandlers,
  gold: goldHandlers,
  guidelines: guidelinesHandlers,
  images: imageHandlers,
  imports: importHandlers,
  jobs: jobHandlers,
  labelling: labellingHandlers,
  people: peopleHandlers,
  projects: projectHandlers,
  quality: qualityHandlers,
  review: reviewHandlers,
  runs: runHandlers,
  scorers: scorerHandlers,
  lifecycle: lifecycleHandlers,
  activity: activityHandlers,
  solutions: solutionHandlers,
  crowds: crowdHandlers,
  signOn: signOnHandlers,
  webhooks: webhookHandlers,
};

/** The writes that every annotator makes all day. They share commits, so their handlers must not await. */
const GROUPED: (keyof Api)[] = [
  "POST /projects/{name}/claim",
  "PUT /assignments/{id}/annotation",
  "PUT /assignments/{id}/draft",
  "POST /projects/{name}/renew",
];

/** The Zod provider's own validator takes a missing body for null, and words its errors unlike the command line. */
const validatorCompiler: FastifySchemaCompiler<z.ZodType> =
  ({ schema, httpPart }) =>
  (data) => {
    try {
      return { value: validate(schema, data ?? undefined, `The request's ${httpPart}`) };
    } catch (error) {
      return { error: error as Error };
    }
  };

/** Joins each route that core describes to its handler. */
export function registerRoutes(
  app: FastifyInstance,
  services: Services,
  groups: Record<string, Routes> = ROUTE_GROUPS,
): void {
  app.setValidatorCompiler(validatorCompiler);
  // It strips whatever the route's schema does not name, so nothing leaks by accident.
  app.setSerializerCompiler(serializerCompiler);
  for (const [topic, group] of Object.entries(groups)) {
    const handlers = HANDLERS[topic as keyof typeof HANDLERS] as Record<
      string,
      (context: unknown) => unknown
    >;
    for (const [key, route] of Object.entries<Route>(group)) {
      const [method = "", path = ""] = key.split(" ");
      const names = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => [name, z.string()]);
      const grouped = GROUPED.some((each) => each === key);
      app.route({
        method,
        url: API_PREFIX + path.replace(/\{(\w+)\}/g, ":$1"),
        config: {
          access: route.access,
          projectFrom: route.projectFrom,
          requestsAMinute: route.requestsAMinute,
        },
        schema: {
          tags: [topic],
          summary: route.summary,
          description: `Access: ${route.access}.`,
          ...(route.access === "public" && { security: [] }),
          ...(names.length > 0 && { params: z.object(Object.fromEntries(names)) }),
          ...(route.query && { querystring: route.query }),
          ...(route.body && { body: route.body }),
          response: { ...(route.response && { 200: route.response }), "4xx": errorSchema },
        },
        handler: async (request, reply) => {
          const { params, query, body, grant } = request;
          const handle = (): unknown =>
            handlers[key]?.({ ...services, ...grant, params, query, body, request, reply });
          const answer = await (grouped ? writeInGroup(services.db, handle) : handle());
          if (method !== "GET" && startPendingChanges(services, request.log) && !grouped)
            await waitForPendingChanges(services);
          return answer;
        },
      });
    }
  }
}
