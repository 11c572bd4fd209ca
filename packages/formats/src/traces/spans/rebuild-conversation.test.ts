import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonLines, readAll } from "../../testing/files.ts";
import { outline, readTraces } from "../../testing/outline.ts";

const user = (content) => ({ role: "user", content });
const reply = (content) => ({ role: "assistant", content });
const span = (id, start_time, attributes, rest = {}) => ({
  trace_id: "t",
  span_id: id,
  start_time,
  end_time: start_time + 1,
  attributes,
  ...rest,
});
const chat = (input, output) => ({
  "gen_ai.operation.name": "chat",
  "gen_ai.input.messages": JSON.stringify(input),
  "gen_ai.output.messages": JSON.stringify(output),
});

test("any conversation comes back from its spans, whatever they repeat and in whatever order", async () => {
  const turn = fc.record({
    calls: fc.array(fc.constantFrom("a", "b"), { maxLength: 2 }),
    answer: fc.constantFrom("yes", "no"),
  });
  const style = fc.record({
    history: fc.constantFrom("whole", "window", "new"),
    ids: fc.constantFrom("unique", "repeated", "none"),
    toolSpans: fc.boolean(),
    twice: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(turn, { maxLength: 6 }),
      style,
      async (turns, { history, ids, toolSpans, twice }) => {
        const messages: unknown[] = [user("Go")];
        const expected = ["user: Go"];
        const spans = [];
        let sent = 0;
        for (const [index, { calls, answer }] of [...turns, { calls: [], answer: "" }].entries()) {
          const idOf = (at) => ({ unique: `c${index}-${at}`, repeated: `c${at}`, none: undefined })[ids];
          const output = {
            ...reply(calls.length > 0 ? "" : "Go on?"),
            tool_calls: calls.map((name, at) => ({ id: idOf(at), name, arguments: {} })),
          };
          const input = messages.slice({ whole: 0, window: Math.max(0, sent - 1), new: sent }[history]);
          spans.push(span(`m${index}`, index * 100, chat(input, [output])));
          if (twice)
            spans.push(span(`i${index}`, index * 100, chat(input, []), { parent_span_id: `m${index}` }));
          sent = messages.push(output);
          expected.push(`assistant: ${output.content || calls.map((name) => `${name}{}`).join(" ")}`);
          for (const [at, name] of calls.entries()) {
            const content = `${answer} ${at}`;
            messages.push({ role: "tool", tool_call_id: idOf(at), content });
            expected.push(`tool: ${name}=> ${content}`);
            if (toolSpans)
              spans.push(
                span(`t${index}-${at}`, index * 100 + 10 + at, {
                  "gen_ai.tool.name": name,
                  "gen_ai.tool.call.result": content,
                }),
              );
          }
          if (calls.length > 0 || !answer) continue;
          messages.push(user(answer));
          expected.push(`user: ${answer}`);
        }
        expect((await readTraces("otel-genai", spans.reverse())).steps).toEqual(expected);
      },
    ),
    { seed: 21, numRuns: 300 },
  );
});

test("interleaved traces are told apart, and those of other requests are passed over", async () => {
  const of = (trace_id, each) => ({ ...each, trace_id });
  const { records, notes } = await readTraces(
    "otel-genai",
    jsonLines(
      of("health", span("0", 0, { "http.method": "GET" })),
      of("a", span("1", 1, chat([user("A")], [reply("1")]))),
      of("b", span("2", 2, chat([user("B")], [reply("2")]))),
      of("a", span("3", 3, chat([user("More")], [reply("3")]))),
    ),
  );
  expect(records.map(outline)).toEqual([
    ["user: B", "assistant: 2"],
    ["user: A", "assistant: 1", "user: More", "assistant: 3"],
  ]);
  expect(notes).toEqual(["Passed over 1 trace with no model call, tool call or input."]);
});

test.each([
  [[span("1", 1, { "gen_ai.operation.name": "chat", "gen_ai.usage.input_tokens": 5 })]],
  [[span("1", 1, { "gen_ai.operation.name": "chat" }), span("2", 5, { "gen_ai.tool.name": "ls" })]],
  [[span("1", 1, { "http.method": "GET" })]],
  [
    {
      trace: { id: "t" },
      observations: [{ id: "1", type: "GENERATION", startTime: "2025-01-01T00:00:00Z", input: null }],
    },
  ],
  [{ eval: { task: "t" }, plan: {} }],
])("a trace that was recorded without content says so (%#)", async (file) => {
  const { records, invalid } = await readAll(JSON.stringify(file));
  expect([records, invalid]).toMatchObject([
    [],
    [{ cause: expect.stringContaining("has no message content") }],
  ]);
});

test("messages in span events, and reasoning parts, are read", async () => {
  const event = (name, attributes) => ({ name: `gen_ai.${name}`, attributes });
  const events = [
    event("user.message", { content: '[{"text": "Go"}]' }),
    event("choice", { message: '[{"toolUse": {"toolUseId": "c", "name": "ls", "input": {}}}]' }),
  ];
  const second = chat(
    [{ role: "tool", parts: [{ type: "tool_call_response", id: "c", response: { files: 2 } }] }],
    [
      {
        role: "assistant",
        parts: [
          { type: "reasoning", content: "Hm." },
          { type: "text", content: "Two" },
        ],
      },
    ],
  );
  const { steps } = await readTraces("otel-genai", [
    span("1", 1, { "gen_ai.operation.name": "chat" }, { events }),
    span("2", 5, {}, { events: [event("client.inference.operation.details", second)] }),
  ]);
  expect(steps).toEqual(["user: Go", "assistant: ls{}", 'tool: ls=> {"files":2}', "assistant: (Hm.) Two"]);
});

test("Phoenix's dump and TRAIL's nested spans are read, with numbers sorted as numbers", async () => {
  const dumped = {
    "context.trace_id": "t",
    "context.span_id": "1",
    span_kind: "LLM",
    "attributes.llm.input_messages": [{ "message.role": "user", "message.content": "Go" }],
    "attributes.llm.output_messages": [
      { message: { tool_calls: [{ tool_call: { function: { name: "ls", arguments: "{}" } } }] } },
    ],
  };
  expect((await readTraces("openinference", [dumped])).steps).toEqual(["user: Go", "assistant: ls{}"]);

  const span_attributes = {
    "openinference.span.kind": "LLM",
    "llm.output_messages.0.message.content": "Done",
  };
  for (const index of [10, 2]) {
    span_attributes[`llm.input_messages.${index}.message.role`] = "user";
    span_attributes[`llm.input_messages.${index}.message.content`] = `Plan ${index} for: Go`;
  }
  const root = {
    span_id: "1",
    span_attributes: { "openinference.span.kind": "AGENT", "input.value": "{'task': 'Go', 'reset': True}" },
    child_spans: [{ span_id: "2", parent_span_id: "1", span_attributes }],
  };
  const { record, steps } = await readTraces("openinference", { trace_id: "t", spans: [root] });
  expect([record.problem, ...steps]).toEqual([
    "Go",
    "user: Plan 2 for: Go",
    "user: Plan 10 for: Go",
    "assistant: Done",
  ]);
});

test("Langfuse's nested generations are one call, with the outer's output", async () => {
  const generation = (id, rest) => ({
    id,
    traceId: "t",
    type: "GENERATION",
    startTime: "2025-01-01T00:00:00Z",
    ...rest,
  });
  const input = JSON.stringify(JSON.stringify([{ role: "user", parts: [{ type: "text", content: "Go" }] }]));
  const data = [
    generation("2", { parentObservationId: "1", input }),
    generation("1", { input: "Go", output: '{"answer": 4}' }),
  ];
  expect((await readTraces("langfuse", { data, meta: { page: 1 } })).steps).toEqual([
    "user: Go",
    'assistant: {"answer": 4}',
  ]);
});

test("a LangSmith download nests its runs, and a model inside a tool is a sub-agent", async () => {
  const run = (id, run_type, inputs, outputs, rest = {}) => ({
    id,
    run_type,
    inputs,
    outputs,
    start_time: `2025-01-01T00:00:00.00000${id}`,
    ...rest,
  });
  const said = (kwargs) => ({ generations: [[{ message: { id: ["langchain", "AIMessage"], kwargs } }]] });
  const asked = (content) => ({ messages: [[{ type: "human", content }]] });
  const root = run(
    1,
    "chain",
    { question: "Go" },
    {},
    {
      child_runs: [
        run(
          2,
          "llm",
          asked("Please: Go"),
          said({ content: "", tool_calls: [{ id: "c", name: "ask", args: { q: "Dig" } }] }),
        ),
        run(
          3,
          "tool",
          { q: "Dig" },
          { output: "Dug" },
          { name: "ask", child_runs: [run(4, "llm", asked("Dig"), said({ content: "Dug" }))] },
        ),
      ],
    },
  );
  const { record, steps } = await readTraces("langsmith", root);
  expect([record.problem, ...steps.slice(1)]).toEqual([
    "Go",
    'assistant/main: ask{"q":"Dig"}',
    "> user/main: Dig",
    "> assistant/ask: Dug",
    "tool: ask=> Dug",
  ]);
});

test("a LangGraph root alone gives the conversation", async () => {
  const messages = [
    { type: "human", content: "Go" },
    { type: "ai", content: "Done" },
  ];
  const root = { id: "1", run_type: "chain", inputs: { messages: [["user", "Go"]] }, outputs: { messages } };
  expect((await readTraces("langsmith", root)).steps).toEqual(["user: Go", "assistant: Done"]);
});

test("the AI SDK's untyped calls and typed outputs are read", async () => {
  const call = { toolCallId: "c", toolName: "add", input: '{"a":1}' };
  const result = { type: "tool-result", toolCallId: "c", output: { type: "text", value: "2" } };
  const history = [user("Go"), reply([{ type: "tool-call", ...call }]), { role: "tool", content: [result] }];
  const spans = [span("1", 1, chat([user("Go")], [call])), span("2", 3, chat(history, [reply("Two")]))];
  expect((await readTraces("otel-genai", spans)).steps).toEqual([
    "user: Go",
    'assistant: add{"a":1}',
    "tool: add=> 2",
    "assistant: Two",
  ]);
});

test("calls written as a message's text are calls, and an outer span's system prompt is kept", async () => {
  const calls = JSON.stringify([{ id: "c", type: "function", function: { name: "add", arguments: "{}" } }]);
  const tool = (content) => ({ role: "tool", content });
  const spans = [
    span("0", 0, chat([{ role: "system", content: "Be brief" }, user("Go")], [])),
    span("1", 1, chat([user("Go")], [reply(calls)]), { parent_span_id: "0" }),
    span("2", 3, chat([user("Go"), tool(calls), tool("2")], [reply("Two")]), { parent_span_id: "0" }),
  ];
  expect((await readTraces("otel-genai", spans)).steps).toEqual([
    "system: Be brief",
    "user: Go",
    "assistant: add{}",
    "tool: add=> 2",
    "assistant: Two",
  ]);
});
