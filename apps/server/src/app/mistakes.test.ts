import { ROUTE_GROUPS } from "@stepmark/core";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { createScene, solutions, verdict } from "../testing/scene.ts";

/** Whether some object in a JSON schema would drop a key that it does not name. */
function dropsKeys(schema) {
  if (typeof schema !== "object" || schema === null) return false;
  return (
    (schema.type === "object" && !("additionalProperties" in schema)) || Object.values(schema).some(dropsKeys)
  );
}

describe("a script's mistake", () => {
  it("in a key is refused by every route but the draft's, which keeps whatever a browser has", () => {
    const lenient = Object.values(ROUTE_GROUPS)
      .flatMap((group) => Object.entries(group))
      .filter(([, { body, query }]) =>
        [body, query].some(
          (each) => each && dropsKeys(z.toJSONSchema(each, { io: "input", unrepresentable: "any" })),
        ),
      );
    expect(lenient.map(([key]) => key)).toEqual(["PUT /assignments/{id}/draft"]);
  });

  it("in a key is named, and nothing is done", async () => {
    const scene = await createScene();
    await scene.import(solutions(2));
    for (const [method, path, body, key] of [
      ["POST", "~/held-out", { share: 0.5, dryRun: true }, "dryRun"],
      ["POST", "/projects", { name: "other", protocl: "every-step" }, "protocl"],
      ["POST", "~/people", { names: ["ada"], with_token: true }, "with_token"],
      ["GET", "~/time?form=2026-01-01", undefined, "form"],
    ]) {
      const { status, body: answer } = await scene.admin.attempt(method, path, body);
      expect([status, answer.error.message]).toEqual([400, expect.stringContaining(`"${key}"`)]);
    }
    expect(await scene.admin.get("~/jobs?kind=selection")).toEqual([]);
    expect(await scene.admin.get("/projects")).toHaveLength(1);
  });

  it("of going back to an earlier answer without a submissionId is told that the later one stands", async () => {
    const scene = await createScene();
    await scene.import(solutions(1));
    const ada = scene.person("ada");
    const [task] = await ada.label(1);
    expect(await ada.submit(task, 1)).toEqual({ saved: true });
    expect(await ada.submit(task, 2)).toEqual({ saved: true });
    expect(await ada.submit(task, 1)).toEqual({ saved: true, superseded: true });
    expect(await ada.submit(task, { ...verdict(1), submissionId: "back" })).toEqual({ saved: true });
    expect(await ada.submit(task, 1)).toEqual({ saved: true });
    expect(await scene.admin.get("~/solutions/1")).toMatchObject({ firstError: 1 });
  });
});
