import { expect, test } from "vitest";
import { jsonLines, readAll } from "../../testing/files.ts";
import { outline, readTraces } from "../../testing/outline.ts";

const PICTURE = "data:image/png;base64,AAAA";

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
