import { jobSchema, ROUTE_GROUPS } from "@stepmark/core";
import { expect, it } from "vitest";
import { z } from "zod";
import { createScene, solutions } from "../testing/scene.ts";
import { upload } from "../testing/upload.ts";

it("every route that starts a job describes its result", () => {
  const routes = Object.values(ROUTE_GROUPS).flatMap(Object.entries);
  expect(routes.filter(([, { response, jobResult }]) => response === jobSchema && !jobResult)).toEqual([]);
});

it("real jobs end with the results that the OpenAPI description gives, and with nothing else", async () => {
  const scene = await createScene();
  const { paths } = (await scene.app.inject("/api/v1/openapi.json")).json();
  const resultOf = (method, path) =>
    z.fromJSONSchema(
      paths[`/api/v1${path}`][method].responses[200].content["application/json"].schema.properties.result,
    );
  for (const [path, body] of [
    ["imports", { upload: await upload(scene, scene.admin, "p", solutions(4)), as: "pool" }],
    ["selections", { method: "uniform", count: 2 }],
    ["exports", { training: true, card: true }],
  ]) {
    const { result } = await scene.finished(await scene.admin.call("POST", `~/${path}`, body));
    const described = resultOf("post", `/projects/{name}/${path}`);
    expect(result).not.toBeNull();
    expect(described.parse(result)).toEqual(result);
    expect(resultOf("get", "/jobs/{id}").parse(result)).toEqual(result);
    expect(described.safeParse({ ...result, records: "many", solutions: "many" }).success).toBe(false);
  }
});
