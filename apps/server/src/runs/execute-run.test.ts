import { UserError } from "@stepmark/core";
import { expect, test } from "vitest";
import { setPrompt } from "../llm/prompts.ts";
import { inThisThread } from "../testing/scene.ts";
import { sumSolution } from "./testing/arithmetic.ts";
import { createRunScene, failureCounts, times } from "./testing/run-scene.ts";
import { FAULTS } from "./testing/scripted-server.ts";

const sceneOf = (count) => createRunScene(times(count, (index) => sumSolution(index)));

test("a broken reply is a counted failure and never a score, and running again pays only for those", async () => {
  const scene = await sceneOf(10);
  const { empty, cutOff, refused, filtered, offTopic, notJson, notCompletion } = FAULTS;
  const faults = [
    empty,
    cutOff,
    refused,
    filtered,
    offTopic,
    notJson,
    notCompletion,
    FAULTS.status(400, "Too long"),
    FAULTS.brokenOff,
  ];
  scene.server.script = (index) => faults[index];
  const run = await scene.run("judge");
  expect(failureCounts(run)).toEqual({ empty: 1, "cut-off": 2, refused: 2, malformed: 3, rejected: 1 });
  // Six of the failures were completions, whose tokens were paid for.
  expect(run).toMatchObject({ state: "done", calls: 10, failed: 9, results: 1, promptTokens: 700 });
  expect(scene.scores()).toHaveLength(1);
  expect(await scene.run("judge")).toMatchObject({ calls: 9, failed: 0, results: 10 });
});

test("Retry-After holds back every call, and a server error is tried again", async () => {
  const scene = await sceneOf(4);
  scene.server.script = (index) => [FAULTS.rateLimit(1), FAULTS.delay(300), FAULTS.serverError][index];
  expect(await scene.run("judge", { concurrency: 2 })).toMatchObject({ calls: 6, failed: 0, results: 4 });
  const [limited, , ...later] = scene.server.requests;
  expect(Math.min(...later.map(({ at }) => at)) - limited.at).toBeGreaterThanOrEqual(1000);
});

test("a call that is rate-limited every time fails in the end", async () => {
  const scene = await sceneOf(1);
  scene.server.script = () => FAULTS.rateLimit(new Date(0).toUTCString());
  expect(await scene.run("judge")).toMatchObject({
    calls: 9,
    failures: [{ kind: "rate-limited", count: 1 }],
  });
});

test("a reply that never starts or never ends times out, and a run on a silent server stops early", async () => {
  const scene = await sceneOf(30);
  scene.server.script = (index) => (index % 2 ? FAULTS.hang : FAULTS.stall);
  const run = await scene.run("judge", { timeout: 0.1 });
  expect(run).toMatchObject({ state: "failed", error: expect.stringContaining("8 calls in a row") });
  expect(Object.keys(failureCounts(run))).toEqual(["timeout"]);
  expect(run.calls).toBeLessThan(13);
});

test("a server that is down is reported with the cause", async () => {
  const scene = await sceneOf(1);
  scene.server.close();
  expect((await scene.run("judge")).failures).toEqual([
    { kind: "unreachable", count: 1, example: "The connection failed (ECONNREFUSED)." },
  ]);
});

test.each([
  [FAULTS.status(401, "No"), "refused access (401)"],
  [FAULTS.status(404, "No such model"), "usually ends in /v1"],
  [FAULTS.noCredit, "no credit left"],
  [FAULTS.rateLimit(7200), "a wait of 2 h"],
])("a fault that would spoil every call stops the run at once: %#", async (fault, cause) => {
  const scene = await sceneOf(3);
  scene.server.script = () => fault;
  const run = await scene.run("judge", { concurrency: 1 });
  expect(run).toMatchObject({ state: "failed", calls: 1, error: expect.stringContaining(cause) });
});

test("the caps on calls and concurrency hold, retries included, and a half-done solution gets no score", async () => {
  const scene = await sceneOf(3);
  scene.server.script = (index) => (index === 0 ? FAULTS.rateLimit(0) : FAULTS.delay(100));
  const run = await scene.run("rollouts", { samples: 2, maxCalls: 10, concurrency: 3 });
  expect(run).toMatchObject({ state: "capped", calls: 10, answered: 9, results: 1 });
  expect([scene.server.requests.length, scene.server.mostAtOnce]).toEqual([10, 3]);
  expect(await scene.run("rollouts", { samples: 2, maxCalls: 9 })).toMatchObject({
    state: "done",
    results: 3,
  });
});

test.each([FAULTS.hang, FAULTS.rateLimit(600)])(
  "cancelling ends a wait, and keeps what was done: %#",
  async (fault) => {
    const scene = await sceneOf(5);
    scene.server.script = (index) => (index >= 2 ? fault : undefined);
    const report = () => {
      if (scene.server.requests.length > 2) throw new UserError("cancelled", "It was cancelled.");
    };
    const run = await scene.run("judge", { concurrency: 1 }, { ...inThisThread, report });
    expect(run).toMatchObject({ state: "cancelled", calls: 3, failed: 0, results: 2 });
  },
);

test("a second run of the same kind is refused while the first is under way", async () => {
  const scene = await sceneOf(1);
  const first = scene.run("judge");
  await expect(scene.run("judge")).rejects.toThrow("under way");
  expect((await first).state).toBe("done");
});

test("an edited prompt is what is sent, and a problem's own braces and dollars stay as they are", async () => {
  const scene = await createRunScene([{ problem: "Is {{problem}} $& or $1?", steps: ["No."] }]);
  await scene.run("generate", { samples: 1 });
  setPrompt(scene.db, scene.project().id, "test", "generate", "Q: {{problem}} \\frac{{a}}{2}");
  await scene.run("generate", { samples: 1 });
  expect(scene.server.requests[1].prompt).toBe("Q: Is {{problem}} $& or $1? \\frac{{a}}{2}");
});
