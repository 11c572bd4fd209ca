import swagger from "@fastify/swagger";
import Fastify from "fastify";
import { jsonSchemaTransform } from "fastify-type-provider-zod";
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
  registerRoutes(app, services);
  await app.ready();
  return app.swagger();
}
