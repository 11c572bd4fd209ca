import { expect, test } from "vitest";
import { exampleOf } from "../testing/examples.ts";
import { jsonLines, readAll, recordsOf, writeAll } from "../testing/files.ts";

const labelled = (steps, ratings, more = {}) =>
  recordsOf(
    jsonLines({
      id: "s",
      problem: "p",
      steps,
      annotations: [
        {
          labeler: "x",
          finish_reason: "found_error",
          steps: ratings,
          source: { format: "messages" },
          ...more,
        },
      ],
    }),
  );

test("the manual's example is what an export holds", async () => {
  const example = exampleOf("messages");
  expect(JSON.parse(writeAll("messages", await recordsOf(jsonLines(example))))).toEqual(example);
});

test("a plain solution is a turn for each step, with the note on its first error, and comes back plain", async () => {
  const records = await labelled(["a", "b", "c"], [{ rating: 0, comment: "idle" }, { rating: -1 }], {
    reason: "sign",
  });
  const text = writeAll("messages", records);
  expect(JSON.parse(text).messages).toEqual([
    { role: "user", content: "p", step: null },
    { role: "assistant", content: "a", rating: 0, comment: "idle", step: 0 },
    { role: "assistant", content: "b", rating: -1, comment: "sign", step: 1 },
    { role: "assistant", content: "c", rating: null, step: 2 },
  ]);
  expect(await readAll(text)).toMatchObject({ format: "messages", protocol: "first-error" });
  expect(await recordsOf(text)).toEqual(records);
});

test("steps that hold several tool results, or text beside them, keep their numbers", async () => {
  const calls = ["1", "2"].map((id) => ({ id, name: "f", arguments: "{" }));
  const steps = [
    { role: "user", text: "p" },
    { role: "assistant", text: "", thinking: "hm", tool_calls: calls },
    {
      role: "tool",
      text: "",
      tool_results: [
        { call_id: "1", text: "a" },
        { text: "b", is_error: true },
      ],
    },
    { role: "tool", text: "bare" },
    { role: "user", text: "and", tool_results: [{ text: "c" }] },
    { role: "assistant", text: "done" },
  ];
  const records = await labelled(
    steps,
    [null, 1, null, null, null, -1].map((rating) => ({ rating })),
  );
  const text = writeAll("messages", records);
  expect(JSON.parse(text).messages.map(({ step }) => step)).toEqual([0, 1, 2, 2, 3, 4, 4, 5]);
  expect(await recordsOf(text)).toEqual(records);
});

test.each([
  [{ role: "user", content: "x", rating: 1 }, "messages[4].rating"],
  [{ role: "assistant", content: "x", rating: 2 }, "messages[4].rating"],
  [{ role: "narrator", content: "x" }, "messages[4].role"],
])("%j is a located error", async (message, field) => {
  const example = exampleOf("messages");
  const { invalid } = await readAll(
    jsonLines(example, { ...example, messages: [...example.messages, message] }),
  );
  expect(invalid).toMatchObject([{ place: "line 2", field }]);
});
