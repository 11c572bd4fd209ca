import { runRoutes } from "@stepmark/core";
import { expect, test } from "vitest";
import { sumSolution } from "./testing/arithmetic.ts";
import { createRunScene } from "./testing/run-scene.ts";

test("an admin can pick a model, but neither see nor supply a URL, and nobody else gets in", async () => {
  const scene = await createRunScene([sumSolution(0)]);
  expect(await scene.admin.get("/models")).toEqual([{ name: "m", model: "m", reward: null }]);
  const start = (body) => scene.admin.attempt("POST", "~/runs", { kind: "judge", ...body });
  expect((await start({ model: "m", url: scene.server.url })).status).toBe(400);
  expect((await start({ model: "other" })).body.error.message).toContain("The models are: m.");
  scene.connect("keyed", { keyEnv: "STEPMARK_TEST_UNSET" });
  expect((await start({ model: "keyed" })).code).toBe("no-key");

  const reviewer = scene.person("rev", "reviewer");
  for (const key of Object.keys(runRoutes)) {
    const [method, path] = key
      .replace("{name}", "p")
      .replace(/\{\w+\}/, "1")
      .split(" ");
    expect((await reviewer.attempt(method, path)).status, key).toBe(403);
  }
  expect([scene.server.requests, await scene.admin.get("~/runs")]).toEqual([[], []]);
});

test("a prompt must keep its placeholders, and can be reset", async () => {
  const { admin } = await createRunScene([sumSolution(0)]);
  const put = (text) => admin.attempt("PUT", "~/prompts/judge", { text });
  const current = async () => (await admin.get("~/prompts")).find(({ name }) => name === "judge");
  const before = await current();
  expect((await put("{{problem}}")).body.error.message).toBe("The judge prompt must hold {{steps}}.");
  expect((await put("{{problem}} {{step}}")).body.error.message).toContain("cannot use {{step}}");
  await put("{{problem}} {{steps}}");
  expect(await current()).toMatchObject({ text: "{{problem}} {{steps}}", edited: true });
  await put(null);
  expect(await current()).toEqual(before);
});

test("a model's URL is tidied, and a secret given in the wrong place is refused without being repeated", async () => {
  const { connect, server } = await createRunScene([sumSolution(0)]);
  for (const end of ["/", "/chat/completions"])
    expect(connect("a", { url: server.url + end }).url).toBe(server.url);
  const secrets = [
    { url: server.url.replace("//", "//me:hush@") },
    { url: `${server.url}?key=hush` },
    { keyEnv: "sk_hush" },
  ];
  for (const given of [...secrets, { url: "hush:8000" }])
    expect(() => connect("a", given)).toThrow(/^--(?:url|key-env) (?!.*hush)/);
});
