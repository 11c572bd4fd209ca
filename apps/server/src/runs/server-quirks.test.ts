import { expect, test, vi } from "vitest";
import { getModel } from "../llm/models.ts";
import { testModel } from "./test-model.ts";
import { sumSolution } from "./testing/arithmetic.ts";
import { createRunScene, failureCounts, times } from "./testing/run-scene.ts";
import { FAULTS } from "./testing/scripted-server.ts";

const refusal = (status, error, headers = {}) => ({ status, headers, body: { error } });
const reply = (message, more = {}, finish_reason = "stop") => ({
  body: { choices: [{ message, finish_reason }], ...more },
});
const sums = (count) => createRunScene(times(count, (index) => sumSolution(index)));

test.each([
  ["max_tokens", { message: "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead." }],
  ["max_completion_tokens", { message: "Unrecognized request argument supplied: max_completion_tokens" }],
  ["temperature", { message: "Only the default (1) value is supported.", param: "temperature" }],
])("a refused %s is dropped once for the run, with a note", async (field, error) => {
  const scene = await sums(3);
  scene.server.script = (_, { body }) => (field in body ? refusal(400, error) : undefined);
  expect(await scene.run("judge", { concurrency: 1 })).toMatchObject({
    results: 3,
    notes: [expect.stringContaining(field)],
  });
  expect(scene.server.requests).toHaveLength(4);
});

test("a limit on tokens is never dropped altogether, and one rejection many times running stops the run", async () => {
  const scene = await sums(30);
  scene.server.script = (index, { body }) =>
    refusal(400, {
      message: `${"max_tokens" in body ? "max_tokens" : "max_completion_tokens"} is too large (request r${index})`,
    });
  expect(await scene.run("judge", { concurrency: 1 })).toMatchObject({
    state: "failed",
    calls: 10,
    error: expect.stringContaining("is too large"),
  });
  expect(scene.server.requests.every(({ body }) => body.max_completion_tokens === 4096)).toBe(true);
});

test.each([
  { type: "insufficient_quota" },
  { code: "credit_balance_exhausted" },
  { code: "organization_usage_limit_exceeded" },
  { code: "api_key_spend_limit_exceeded" },
])("no credit stops the run: %o", async (error) => {
  const scene = await sums(3);
  scene.server.script = () => refusal(429, { message: "No", ...error });
  expect(await scene.run("judge", { concurrency: 1 })).toMatchObject({
    calls: 1,
    error: expect.stringContaining("no credit"),
  });
});

test("retry-after-ms comes before retry-after", async () => {
  const scene = await sums(1);
  scene.server.script = (index) =>
    index === 0 ? refusal(429, {}, { "retry-after-ms": "5", "retry-after": "9999" }) : undefined;
  expect(await scene.run("judge")).toMatchObject({ state: "done", calls: 2, results: 1 });
});

test.each(["abort", "aborted", "insufficient_system_resource"])(
  "a reply that ends in %s is not finished",
  async (reason) => {
    const scene = await sums(1);
    scene.server.script = () => reply({ content: "\\boxed{1}" }, {}, reason);
    expect(failureCounts(await scene.run("generate", { samples: 1 }))).toEqual({ "cut-off": 1 });
  },
);

test("too few prompt tokens for the text mean that it was cut, and too many in the reply are noted", async () => {
  const scene = await createRunScene([{ problem: "Add these numbers. ".repeat(3000), steps: ["One"] }]);
  scene.server.script = () =>
    reply({ content: "One" }, { usage: { prompt_tokens: 4096, completion_tokens: 5000 } });
  expect(await scene.run("generate", { samples: 1 })).toMatchObject({
    results: 0,
    failures: [{ kind: "too-long", example: expect.stringContaining("OLLAMA_CONTEXT_LENGTH") }],
    notes: [expect.stringContaining("past the limit")],
  });
});

test.each(["reasoning", "reasoning_content"])("thinking in %s is kept", async (field) => {
  const scene = await sums(1);
  scene.server.script = () =>
    reply({ content: "So \\boxed{43201}.", [field]: "Perhaps \\boxed{1}. Wait, no." });
  await scene.run("generate", { samples: 1 });
  const generated = JSON.stringify((await scene.export({ format: "stepmark" })).at(-1));
  expect(generated).toMatch(/Wait, no.*43201/);
  expect(generated).toContain('"is_correct":true');
});

test("a run's thinking can be cut into thoughts", async () => {
  const scene = await sums(1);
  const thought = `Wait, add again.${"\n\nThe units and the tens carry nothing.".repeat(5)}`;
  scene.server.script = () => reply({ content: "So \\boxed{43201}.", reasoning: `${thought}\n\n${thought}` });
  await scene.run("generate", { samples: 1, split: "reasoning" });
  expect((await scene.export({ format: "stepmark" })).at(-1)).toMatchObject({
    steps: [{ text: thought, think: true }, { text: thought, think: true }, "So \\boxed{43201}."],
    is_correct: true,
  });
});

test("an Azure deployment gets its version and its key's header, and the extra body is sent", async () => {
  vi.stubEnv("AZURE_KEY", "a-long-secret");
  const scene = await sums(1);
  const path = "/openai/deployments/d/chat/completions?api-version=2024-10-21";
  scene.connect("m", {
    url: new URL(path, scene.server.url).href,
    keyEnv: "AZURE_KEY",
    extraBody: '{"top_p": 0.9, "max_tokens": null}',
  });
  await scene.run("judge");
  const [{ headers, body, ...request }] = scene.server.requests;
  expect([request.path, headers["api-key"], headers.authorization, body.top_p, "max_tokens" in body]).toEqual(
    [path, "a-long-secret", undefined, 0.9, false],
  );
  for (const extraBody of ["[]", "top_p", '{"stream": true}'])
    expect(() => scene.connect("m", { extraBody })).toThrow("--extra-body");
});

test("a test of a model makes one call, and says what works or what is wrong", async () => {
  const scene = await sums(1);
  scene.server.script = (index) =>
    [reply({ content: "", reasoning: "One, two" }, {}, "length"), FAULTS.noCredit][index];
  expect((await testModel(getModel(scene.db, "m"))).findings.join()).toMatch(
    /keeps to the limit.*thinks before.*in the prompt/,
  );
  expect(await testModel(getModel(scene.db, "m"))).toMatchObject({
    ok: false,
    faults: [expect.stringContaining("no credit")],
  });
  expect(scene.server.requests).toHaveLength(2);
});
