import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { jsonLines, readAll } from "../../testing/files.ts";
import { outline, readTraces } from "../../testing/outline.ts";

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

test("mini-swe-agent's null content, thinking and exit are read", async () => {
  const { steps, record } = await readTraces("mini-swe-agent", [
    { role: "user", content: "Fix it" },
    {
      role: "assistant",
      content: null,
      reasoning_content: "Hm.",
      tool_calls: [{ id: "c", function: { name: "bash", arguments: "{}" } }],
    },
    { role: "exit", content: "--- a", extra: { submission: "--- a" } },
  ]);
  expect([steps, record.patch]).toEqual([
    ["user: Fix it", "assistant: (Hm.) bash{}", "tool: bash=> --- a"],
    "--- a",
  ]);
});

test("each line of OpenHands' output is a trace, with its patch and its delegates", async () => {
  const event = (id, source, rest) => ({ id, source, ...rest });
  const line = (task) => ({
    instance_id: task,
    test_result: { git_patch: "diff --git a b" },
    history: [
      event(0, "agent", {
        action: "system",
        args: { content: "Rules", tools: [{ function: { name: "run" } }] },
      }),
      event(1, "user", {
        action: "message",
        args: {
          content: `Do this.\n<issue_description>\n${task}\n</issue_description>`,
          image_urls: [PICTURE],
        },
      }),
      event(2, "user", { action: "recall", args: {} }),
      event(3, "agent", { action: "delegate", args: { agent: "Browser", thought: "Ask." } }),
      event(4, "agent", { action: "run", args: { command: "ls" } }),
      event(5, "agent", {
        observation: "run",
        cause: 4,
        content: "no",
        extras: { metadata: { exit_code: 2 } },
      }),
      event(6, "agent", { observation: "delegate", content: "Nothing" }),
      event(7, "agent", { action: "finish", message: "All done!", args: { final_thought: "Gave up." } }),
    ],
  });
  const { records, record, steps } = await readTraces("openhands", jsonLines(line("A"), line("B")));
  expect(records.map(({ problem }) => problem)).toEqual(["A", "B"]);
  expect(record).toMatchObject({
    patch: "diff --git a b",
    tools: [{ name: "run" }],
    images: [{ url: PICTURE }],
  });
  expect(steps.slice(2)).toEqual([
    'assistant/main: Ask. delegate{"agent":"Browser"}',
    '> assistant/Browser: run{"command":"ls"}',
    "> tool: run!> no",
    "tool: delegate=> Nothing",
    "assistant/main: Gave up.",
  ]);
});

test("the events of OpenHands' SDK are read, and an unknown one is kept and counted", async () => {
  const action = (id, thought) => ({
    kind: "ActionEvent",
    source: "agent",
    thought,
    tool_name: "run",
    tool_call_id: id,
    llm_response_id: "r",
    action: { kind: "Run", command: id },
  });
  const { steps, warnings } = await readTraces("openhands", [
    {
      kind: "MessageEvent",
      source: "user",
      llm_message: { role: "user", content: [{ type: "text", text: "Go" }] },
    },
    { kind: "ConversationStateUpdateEvent", source: "environment" },
    action("a", [{ text: "Both." }]),
    action("b", []),
    {
      kind: "ObservationEvent",
      source: "environment",
      tool_call_id: "a",
      observation: { content: [{ type: "text", text: "1" }] },
    },
    { kind: "AgentErrorEvent", source: "agent", tool_call_id: "b", error: "Bad" },
    { kind: "NovelEvent", source: "agent" },
  ]);
  expect(steps).toEqual([
    "user: Go",
    'assistant: Both. run{"command":"a"} run{"command":"b"}',
    "tool: run=> 1",
    "tool: run!> Bad",
    expect.stringContaining('"kind": "NovelEvent"'),
  ]);
  expect(warnings).toContain('unknown kind "NovelEvent"');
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

test("Claude Code's replies are joined, rewound turns left out, and sub-agents nested", async () => {
  const line = (uuid, parentUuid, content, rest = {}) => ({
    type: "user",
    uuid,
    parentUuid,
    message: { content },
    ...rest,
  });
  const reply = (uuid, parent, id, block, rest = {}) => ({
    ...line(uuid, parent, null, rest),
    type: "assistant",
    message: { id, content: [block] },
  });
  const call = (id, name, input) => ({ type: "tool_use", id, name, input });
  const result = (id) => [{ type: "tool_result", tool_use_id: id, content: id }];
  const side = { isSidechain: true };
  const { steps, record, warnings } = await readTraces(
    "claude-code",
    jsonLines(
      { type: "file-history-snapshot" },
      line("0", null, "Caveat", { isMeta: true }),
      line("1", "0", "Go"),
      reply("2", "1", "m", { type: "thinking", thinking: "Hm." }),
      reply("3", "2", "m", call("a", "Read", {})),
      reply("4", "3", "m", call("b", "Task", { prompt: "Dig" })),
      line("5", "3", result("a")),
      line("s1", null, "Dig", side),
      reply("s2", "s1", "s", { type: "text", text: "Dug" }, side),
      line("6", "4", result("b")),
      line("7", "6", "Wrong way"),
      reply("8", "7", "n", { type: "text", text: "Lost" }),
      line("9", "6", "Right way"),
      reply("10", "9", "o", { type: "text", text: "Done" }),
    ),
  );
  expect(steps).toEqual([
    "system: Caveat",
    "user: Go",
    'assistant/main: (Hm.) Read{} Task{"prompt":"Dig"}',
    "tool: Read=> a",
    "> user/main: Dig",
    "> assistant/sub-agent: Dug",
    "tool: Task=> b",
    "user: Right way",
    "assistant/main: Done",
  ]);
  expect([record.problem, record.samples[0].extra.rewound.length]).toEqual(["Go", 2]);
  expect(warnings).toContain("rewound");
});

test("Codex's events add nothing that an item has", async () => {
  const item = (payload) => ({ type: "response_item", payload });
  const event = (payload) => ({ type: "event_msg", payload });
  const message = (role, text) => item({ type: "message", role, content: [{ type: "input_text", text }] });
  const { records } = await readAll(
    jsonLines(
      message("developer", "Rules"),
      message("user", "# AGENTS.md instructions for /app"),
      message("user", "Go"),
      event({ type: "user_message", message: "Go" }),
      event({ type: "agent_reasoning", text: "Hm." }),
      item({ type: "reasoning", summary: [{ text: "Hm." }], content: null }),
      event({ type: "agent_message", message: "Done" }),
      message("assistant", "Done"),
      event({ type: "token_count" }),
    ),
  );
  expect([records[0].problem, ...outline(records[0]).slice(2)]).toEqual([
    "Go",
    "user: Go",
    "assistant: (Hm.) Done",
  ]);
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

test("an OpenHands run that failed before its first event gives its error", async () => {
  const run = { instance_id: "i", test_result: {}, history: null, error: "No sandbox\nTraceback" };
  await expect(readTraces("openhands", run)).rejects.toThrow("the run failed (No sandbox)");
});

test("what codex exec prints is a trace, with each item once", async () => {
  const done = (item) => ({ type: "item.completed", item });
  const command = { id: "1", type: "command_execution", command: "ls" };
  const file = jsonLines(
    { type: "thread.started", thread_id: "t" },
    done({ type: "reasoning", text: "Look" }),
    { type: "item.started", item: { ...command, status: "in_progress" } },
    done({ ...command, aggregated_output: "No such file", exit_code: 2, status: "failed" }),
    done({ type: "agent_message", text: "Empty" }),
    { type: "turn.completed", usage: {} },
  );
  const { steps, record } = await readTraces("codex", file);
  expect(steps).toEqual([
    'assistant: (Look) command_execution{"command":"ls"}',
    "tool: command_execution!> No such file",
    "assistant: Empty",
  ]);
  expect(record.problem).toBe("The log of t does not record its task.");
});
