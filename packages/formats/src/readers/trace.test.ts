import { expect, test } from "vitest";
import { examplesOf } from "../testing/examples.ts";
import { jsonLines, readAll, recordsOf } from "../testing/files.ts";

const [OPENAI, ANTHROPIC, TAU_BENCH] = examplesOf("trace");
const USER = { role: "user", content: "Go." };
const stepsAfterUser = async (...messages) =>
  (await recordsOf(jsonLines({ messages: [USER, ...messages] })))[0].steps.slice(1);

test("OpenAI's messages become steps with calls and results", async () => {
  const { records, protocol } = await readAll(OPENAI);
  expect(protocol).toBe("every-step");
  expect(records[0].steps).toEqual([
    { role: "user", text: "What is 2^4?" },
    {
      role: "assistant",
      text: "",
      toolCalls: [{ id: "c1", name: "power", arguments: '{"base": 2, "exponent": 3}' }],
    },
    { role: "tool", text: "", toolResults: [{ callId: "c1", name: "power", text: "8" }] },
    { role: "assistant", text: "That gives 8." },
  ]);
});

test("Anthropic's system prompt is a step, and a user turn of results is a tool turn", async () => {
  expect((await recordsOf(ANTHROPIC))[0].steps.slice(0, 4)).toEqual([
    { role: "system", text: "Use the tools." },
    { role: "user", text: "What is 2^4?" },
    {
      role: "assistant",
      text: "",
      thinking: "A power.",
      toolCalls: [{ id: "t1", name: "power", arguments: '{"base":2,"exponent":3}' }],
    },
    { role: "tool", text: "", toolResults: [{ callId: "t1", name: "power", text: "8" }] },
  ]);
});

test("tau-bench's task id is metadata, and its reward says whether the sample is correct", async () => {
  expect((await recordsOf(TAU_BENCH))[0].samples).toMatchObject([
    { id: null, isCorrect: false, metadata: { task_id: 3, trial: 0 } },
  ]);
});

test("a bare list of messages is one trace, as a file or as a line", async () => {
  const { messages } = JSON.parse(OPENAI);
  const [record] = await recordsOf(OPENAI);
  expect(await recordsOf(JSON.stringify(messages, null, 2))).toEqual([record]);
  expect(await recordsOf(jsonLines(messages, messages))).toEqual([record, record]);
  expect(await recordsOf(JSON.stringify([messages, messages]))).toEqual([record, record]);
});

test("a result takes the name of the nearest earlier call with its id", async () => {
  const exchange = (name) => [
    { role: "assistant", tool_calls: [{ id: "same", function: { name, arguments: "{" } }] },
    { role: "tool", tool_call_id: "same", content: "" },
  ];
  const steps = await stepsAfterUser(...exchange("first"), ...exchange("second"));
  expect(steps.flatMap((step) => step.toolResults ?? []).map((result) => result.name)).toEqual([
    "first",
    "second",
  ]);
});

test("unknown keys and blocks are kept, and the annotator sees that they are there", async () => {
  const image = { type: "image", source: { type: "base64", data: "AAAA" } };
  const [step] = await stepsAfterUser({
    role: "assistant",
    weight: 0,
    reasoning_content: "Hm.",
    refusal: "I cannot.",
    content: [{ type: "text", text: "Look.", citations: [] }, image, { type: "chart", title: "Sales" }],
  });
  expect(step.thinking).toBe("Hm.");
  expect(step.text).toMatch(/^Look\.\n\n\[image, not shown\]\n\n```json.*"Sales".*I cannot\.$/s);
  expect(step.images).toEqual([{ url: "data:;base64,AAAA" }]);
  expect(step.extra).toEqual({
    weight: 0,
    content: [
      { block: 0, citations: [] },
      { block: 2, type: "chart", title: "Sales" },
    ],
  });
});

test("a user turn with words beside a failed result stays the user's", async () => {
  const content = [
    { type: "tool_result", is_error: true, content: [{ type: "text", text: "No such city." }] },
    { type: "text", text: "Try Oslo." },
  ];
  expect((await stepsAfterUser({ role: "assistant", content: "a" }, { role: "user", content }))[1]).toEqual({
    role: "user",
    text: "Try Oslo.",
    toolResults: [{ text: "No such city.", isError: true }],
  });
});

test.each([
  [[USER], "messages", "no assistant turn"],
  [[{ role: "assistant", content: "a" }], "messages", "no user message"],
  [[USER, { role: "critic", content: "a" }], "messages[1].role", "critic"],
])("%j is a located error", async (messages, field, words) => {
  expect((await readAll(jsonLines({ messages }))).invalid).toEqual([
    { place: "line 1", field, cause: expect.stringContaining(words) },
  ]);
});

test("a role under another name or case keeps its own spelling in extra", async () => {
  expect(
    await stepsAfterUser({ role: "developer", content: "a" }, { role: "Assistant", content: "b" }),
  ).toEqual([
    { role: "system", text: "a", extra: { role: "developer" } },
    { role: "assistant", text: "b", extra: { role: "Assistant" } },
  ]);
});
