import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { readTraces } from "../../testing/outline.ts";

const PICTURE = "data:image/png;base64,AAAA";

test("ATIF keeps thinking and pictures, pairs results without ids, and says when there is no task", async () => {
  const run = {
    schema_version: "ATIF-v1.6",
    session_id: "s7",
    steps: [
      {
        source: "agent",
        message: [{ type: "text", text: "Look." }],
        reasoning_content: "Hm.",
        tool_calls: ["a", "b"].map((name) => ({ tool_call_id: name, function_name: name, arguments: {} })),
        observation: {
          results: [{ content: "1" }, { content: [{ type: "image", source: { path: "shot.png" } }] }],
        },
      },
    ],
  };
  const { steps, record, warnings } = await readTraces("atif", run);
  expect(steps).toEqual(["assistant: (Hm.) Look. a{} b{}", "tool: a=> 1", "tool: b=> [image, not shown]"]);
  expect(record.steps[2].toolResults[0].images).toEqual([{ url: "shot.png" }]);
  expect(record.problem).toBe("The log of s7 does not record its task.");
  expect(warnings).toContain("had no task");
});

const inspectSample = (id, value) => ({
  id,
  epoch: 1,
  input: [
    { role: "user", content: "1+1?" },
    { role: "assistant", content: "2" },
    { role: "user", content: "attachment://q" },
  ],
  attachments: { q: `Task ${id}` },
  scores: { match: { value } },
  messages: [
    { role: "user", content: "1+1?", source: "input" },
    { role: "assistant", content: "2", source: "input" },
    { role: "user", content: "attachment://q", source: "input" },
    {
      role: "assistant",
      content: [{ type: "reasoning", reasoning: "Hm." }],
      tool_calls: [{ id: "c", function: "ls", arguments: {} }],
    },
    { role: "tool", tool_call_id: "c", content: "", error: { type: "timeout", message: "Too slow" } },
  ],
});

test("an Inspect archive gives its samples in order, with worked examples as context", async () => {
  const file = (value) => Buffer.from(JSON.stringify(value));
  const { records, steps, warnings } = await readTraces(
    "inspect",
    zipSync({
      "samples/10_epoch_1.json": file(inspectSample(10, 0.5)),
      "samples/2_epoch_1.json": file(inspectSample(2, "C")),
      "samples/11_epoch_1.json": file(inspectSample(11, { depth: 3 })),
      "header.json": file({ eval: { task: "t" } }),
    }),
  );
  expect(records.map(({ problem, samples }) => [problem, samples[0].isCorrect])).toEqual([
    ["Task 2", true],
    ["Task 10", false],
    ["Task 11", null],
  ]);
  expect(steps).toEqual([
    "user: 1+1?",
    "system: 2",
    "user: Task 2",
    "assistant: (Hm.) ls{}",
    "tool: ls!> Too slow",
  ]);
  expect(warnings).toMatch(/partial credit.*\n.*not from 0 to 1/);
});

test("a Responses turn spans its items, and results pair by call_id", async () => {
  const output = [
    { type: "reasoning", summary: [{ type: "summary_text", text: "Hm." }] },
    { type: "message", role: "assistant", content: [{ type: "output_text", text: "Both." }] },
    { type: "function_call", id: "x", call_id: "1", name: "a", arguments: "{}" },
    { type: "function_call", id: "1", call_id: "2", name: "b", arguments: "{}" },
    { type: "function_call_output", call_id: "2", output: [{ type: "input_image", image_url: PICTURE }] },
    { type: "function_call_output", call_id: "1", output: "one" },
    { type: "reasoning", summary: [] },
    { type: "message", role: "assistant", content: [{ type: "hologram", depth: 3 }] },
  ];
  const { steps, record, warnings } = await readTraces("openai-responses", {
    request: { input: "Go" },
    response: { output },
    reward: 0.25,
  });
  expect(steps.slice(0, 4)).toEqual([
    "user: Go",
    "assistant: (Hm.) Both. a{} b{}",
    "tool: b=> [input_image, not shown]",
    "tool: a=> one",
  ]);
  expect(steps[4]).toContain('"depth": 3');
  expect(record.samples[0]).toMatchObject({ isCorrect: false, metadata: { reward: 0.25 } });
  expect(warnings).toContain('unknown type "hologram"');
});

test("ShareGPT pairs by order, and keeps a garbled call", async () => {
  const turns = [
    ["system", "Rules"],
    ["human", "Go"],
    ["function_call", '{"name": "a", "arguments": {}}'],
    ["observation", "1"],
    ["function_call", "{oops"],
  ];
  const { steps } = await readTraces("sharegpt", [
    { conversations: turns.map(([from, value]) => ({ from, value })) },
  ]);
  expect(steps).toEqual(["system: Rules", "user: Go", "assistant: a{}", "tool: a=> 1", "assistant: {oops"]);
});

test("in tau2-bench the user's own calls take no rating, and its scenario stays out of the steps", async () => {
  const messages = [
    { role: "assistant", content: "Hi" },
    { role: "user", content: "No signal" },
    { role: "user", tool_calls: [{ id: "c", name: "reboot", arguments: {}, requestor: "user" }] },
    { role: "tool", id: "c", content: "ok", requestor: "user", error: false },
    { role: "user", content: "###STOP###" },
  ];
  const { steps, record } = await readTraces("tau2", {
    tasks: [{ id: "1", user_scenario: "Secret" }],
    simulations: [{ task_id: "1", messages, reward_info: { reward: 1 } }],
  });
  expect(steps).toEqual(["assistant: Hi", "user: No signal", "user: reboot{}", "tool: reboot=> ok"]);
  expect(record).toMatchObject({
    problem: "No signal",
    samples: [{ isCorrect: true, extra: { task: { user_scenario: "Secret" } } }],
  });
});

test("Who&When blames an agent in the user's role, but not the terminal", async () => {
  const history = ["Coder", "Computer_terminal"].map((name) => ({ role: "user", name, content: "x" }));
  const run = (mistake_step) => ({ question: "Q", history, mistake_step, mistake_reason: "Why" });
  const { records, warnings } = await readTraces("who-and-when", [run("0"), run("1")]);
  expect(records[0].annotations[0].labels.steps).toEqual([{ rating: -1, comment: "Why" }]);
  expect(records[1]).toMatchObject({ annotations: [], samples: [{ metadata: { unplaced_label: "1" } }] });
  expect(warnings).toContain("no agent's turn");
});

test.each([
  ["the same id", ["c", "c"], ["c", "c"], ["tool: f=> 0", "tool: g=> 1"]],
  ["an id on only one result", ["a", "b"], ["b", null], ["tool: g=> 0", "tool: f=> 1"]],
])("a turn's calls each get their own result, with %s", async (_, ids, named, expected) => {
  const tool_calls = ids.map((tool_call_id, index) => ({ tool_call_id, function_name: "fg"[index] }));
  const results = named.map((source_call_id, index) => ({ source_call_id, content: `${index}` }));
  const steps = [{ source: "agent", message: "Go", tool_calls, observation: { results } }];
  expect((await readTraces("atif", { schema_version: "ATIF-v1.7", steps })).steps.slice(1)).toEqual(expected);
});

test("an ATIF sub-agent that no step refers to is kept and counted", async () => {
  const steps = [{ source: "agent", message: "Done" }];
  const subagent_trajectories = [{ trajectory_id: "s", steps }];
  const run = { schema_version: "ATIF-v1.7", steps, subagent_trajectories };
  const { record, warnings } = await readTraces("atif", run);
  expect(record.samples[0].extra).toMatchObject({ subagent_trajectories });
  expect(warnings).toContain("no step refers to");
});
