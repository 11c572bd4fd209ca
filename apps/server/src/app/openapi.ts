import swagger from "@fastify/swagger";
import { describedJobSchema, jobSchema, ROUTE_GROUPS, type Route, type Routes } from "@stepmark/core";
import Fastify from "fastify";
import { jsonSchemaTransform } from "fastify-type-provider-zod";
import { z } from "zod";
import manifest from "../../../../package.json" with { type: "json" };
import type { Services } from "../store/services.ts";
import { registerRoutes } from "./register-routes.ts";

/** Describes the routes of a second app that never listens, so that the real one starts without this code. */
export async function describeApi(services: Services): Promise<object> {
  const app = Fastify();
  await app.register(swagger, {
    transform: jsonSchemaTransform,
    openapi: {
      openapi: "3.1.0",
      info: { title: "Stepmark", version: manifest.version },
      components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
      security: [{ token: [] }],
    },
  });
  registerRoutes(app, services, withJobResults());
  await app.ready();
  return app.swagger();
}

/** The routes, with each job's result spelt out. One that fetches jobs may give the result of any kind. */
function withJobResults(): Record<string, Routes> {
  const all = Object.values(ROUTE_GROUPS).flatMap((group) => Object.values<Route>(group));
  const anyResult = z
    .union(all.flatMap(({ jobResult }) => jobResult ?? []))
    .nullable()
    .describe(
      "As the route that started the job gives it. Jobs that Stepmark starts itself have none to rely on",
    );
  const anyJob = describedJobSchema.extend({ result: anyResult });
  const fetched: Record<string, z.ZodType> = {
    "GET /jobs/{id}": anyJob,
    "GET /projects/{name}/jobs": z.array(anyJob),
  };
  const typed = ([key, route]: [string, Route]): [string, Route] => {
    const started = route.jobResult && jobSchema.extend({ result: route.jobResult.nullable() });
    return [key, { ...route, response: started ?? fetched[key] ?? route.response }];
  };
  return Object.fromEntries(
    Object.entries(ROUTE_GROUPS).map(([topic, group]) => [
      topic,
      Object.fromEntries(Object.entries<Route>(group).map(typed)),
    ]),
  );
}
