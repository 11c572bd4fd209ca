import { reasoningTurnOf } from "@stepmark/core";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { jsonLines, PUBLIC_DATA, publicFile, readAll, recordsOf, textsOf } from "../testing/files.ts";
import { splitSolution } from "./split-solution.ts";

const thoughts = (...paragraphs) =>
  splitSolution(paragraphs.join("\n\n"), "reasoning").map(({ text }) => text);
const WORK = "Each pair adds up to 11, and the pairs do not overlap. ".repeat(3).trim();
const marked = ({ steps }) => steps.map(({ text, extra }) => (extra?.think ? `(${text})` : text));

test("a turn starts a thought, unless that would leave a fragment", () => {
  expect(thoughts("Hmm.", "Wait, pairs.", WORK, WORK, "Wait, is that so?", WORK, "Therefore 55.")).toEqual([
    `Hmm.\n\nWait, pairs.\n\n${WORK}\n\n${WORK}`,
    `Wait, is that so?\n\n${WORK}\n\nTherefore 55.`,
  ]);
});

test("a short conclusion ends its thought where a doubt follows, and otherwise starts one", () => {
  expect(thoughts(WORK, "Thus 55.", `Wait. ${WORK}`, "Thus 50.", WORK)).toEqual([
    `${WORK}\n\nThus 55.`,
    `Wait. ${WORK}`,
    `Thus 50.\n\n${WORK}`,
  ]);
});

test("Chinese turns at its own words, and is cut at sentences where it has no paragraphs", () => {
  const work = "把首尾两个数配成一对，每一对的和都是十一，而且各对之间没有重复的数。".repeat(2);
  const paragraphs = [work, `等等，是五对。${work}`, `或者，用求和公式。${work}`];
  expect(thoughts(...paragraphs)).toEqual(paragraphs);
  expect(thoughts(Array(5).fill(paragraphs).flat().join("")).slice(0, 2)).toEqual(paragraphs.slice(0, 2));
});

test("a formula stays with the words that lead to it", () => {
  const before = [...Array(7).fill(WORK), "This gives:"];
  const formula = `$$\n${"1 + ".repeat(40)}1\n$$`;
  expect(thoughts(...before, formula, WORK)).toEqual([[...before, formula].join("\n\n"), WORK]);
});

test("a paragraph that loops without end is cut at sentences", () => {
  const lengths = thoughts('It says "so." No, it says "so." '.repeat(500)).map((text) => text.length);
  expect(Math.max(...lengths)).toBeLessThan(2100);
});

test("any mixture keeps its text and its blocks, with no fragment", () => {
  const blocks = [`$$\n${"a. Wait, b\n\n".repeat(200)}$$`, `\`\`\`\n${"x = 1\n\nWait\n".repeat(30)}\`\`\``];
  const paragraph = fc.constantFrom(
    ...blocks,
    WORK,
    Array(15).fill(WORK).join(" "),
    "Wait, no.",
    "So:",
    "## Next",
  );
  fc.assert(
    fc.property(fc.array(paragraph, { maxLength: 20 }), (paragraphs) => {
      const steps = thoughts(WORK, ...paragraphs);
      expect(steps.join("").replace(/\s/g, "")).toBe([WORK, ...paragraphs].join("").replace(/\s/g, ""));
      for (const block of blocks)
        expect(steps.flatMap((step) => step.split(block).slice(1))).toHaveLength(
          paragraphs.filter((each) => each === block).length,
        );
      expect(steps.filter((step) => step.length < 80)).toEqual([]);
    }),
    { seed: 3 },
  );
});

const chat = (reply) => ({
  messages: [
    { role: "user", content: "Q" },
    { role: "assistant", ...reply },
  ],
});

test.each([
  ["both tags", { question: "Q", response: "<think>a</think>b" }],
  ["a closing tag", { question: "Q", response: "a</think>b" }],
  ["a column", { question: "Q", response: "b", reasoning_content: "a" }],
  ["a mapped path", { question: "Q", response: "b", raw: { cot: "a" } }, { thinking: "raw.cot" }],
  ["a list for each sample", { prompt: "Q", output: ["b", "d"], thinking: ["a", "c"] }],
  ["a column of messages", { prompt: "Q", completion: [{ role: "assistant", content: "b", thinking: "a" }] }],
  ["a message's tags", chat({ content: "a\n</think>\nb" })],
  ["a message's field", chat({ content: "b", reasoning_content: "a" })],
  [
    "a thinking block",
    chat({
      content: [
        { type: "thinking", thinking: "a" },
        { type: "text", text: "b" },
      ],
    }),
  ],
  [
    "a reasoning block",
    chat({
      content: [
        { type: "reasoning", text: "a" },
        { type: "text", text: "b" },
      ],
    }),
  ],
  [
    "blocks of values",
    chat({
      content: [
        { type: "reasoning", value: "a" },
        { type: "text", value: "b" },
      ],
    }),
  ],
])("thinking is found in %s", async (_, line, fields = undefined) => {
  const [record] = await recordsOf(jsonLines(line), { split: "reasoning", fields });
  expect(marked(record).filter((text) => text !== "Q")).toEqual(["(a)", "b"]);
});

test("thinking that was cut off has no reply", async () => {
  const lines = jsonLines(
    { question: "Q", response: "<think>a" },
    { question: "R", response: null, thinking: "a" },
  );
  expect((await recordsOf(lines, { split: "reasoning" })).map(marked)).toEqual([["(a)"], ["(a)"]]);
});

test("a message is cut only when a mode is given, and its calls come last", async () => {
  const call = { id: "c", function: { name: "run", arguments: "{}" } };
  const file = jsonLines(chat({ content: "a\n\nb</think>", tool_calls: [call] }));
  for (const split of [undefined, "none"])
    expect((await recordsOf(file, { split }))[0].steps).toHaveLength(2);
  expect((await recordsOf(file, { split: "auto" }))[0].steps.slice(1)).toEqual([
    { role: "assistant", text: "a", extra: { think: true } },
    { role: "assistant", text: "b", extra: { think: true } },
    { role: "assistant", text: "", toolCalls: [{ id: "c", name: "run", arguments: "{}" }] },
  ]);
});

test("reasoning is suggested for long thinking, where no mode was given", async () => {
  const long = Array(15).fill(`Wait. ${WORK}`).join("\n\n");
  const suggestion = async (lines, options = {}) => {
    const file = await readAll(jsonLines(...lines), options);
    return [file.suggestedSplit(), file.warnings().join().includes("--split reasoning")];
  };
  const plain = { question: "Q", response: long.replaceAll("Wait. ", "Then: ") };
  const thinking = { ...plain, thinking: long };
  for (const line of [thinking, { question: "Q", response: long }, chat({ content: `${long}</think>55` })])
    expect(await suggestion([line])).toEqual(["reasoning", true]);
  expect(await suggestion([thinking, plain, plain, plain])).toEqual([null, false]);
  expect(await suggestion([thinking], { split: "auto" })).toEqual([null, false]);
});

describe.skipIf(!PUBLIC_DATA)("real outputs", () => {
  test("long maths thinking meets the targets", async () => {
    const file = publicFile("reasoning/deepseek-r1-qwen3-aime.json");
    const texts = JSON.parse(file.toString()).results.flatMap(({ thinking, output }) =>
      thinking.map((text, index) => `${text}\n\n${output[index]}`),
    );
    const records = await recordsOf(file, { split: "reasoning" });
    const bare = (text) => text.replace(/\s/g, "");
    expect(records.map((record) => bare(textsOf(record).join("")))).toEqual(texts.map(bare));

    const paragraphs = texts.flatMap((text) => text.trim().split(/\n\s*\n/));
    const steps = records.flatMap(textsOf);
    const turns = (all) =>
      all.filter((text) => /^(?:Wait|But wait|Alternatively|Let me check|Therefore)/.test(text));
    expect(steps.length).toBeLessThan(paragraphs.length / 4);
    expect(steps.filter(({ length }) => length < 80).length).toBeLessThan(steps.length / 50);
    expect(steps.filter(({ length }) => length > 5000)).toEqual([]);
    expect(turns(steps).length).toBeGreaterThan((2 / 3) * turns(paragraphs).length);
  });

  test("two thirds of gpt-oss's terse turns start a step", async () => {
    const records = await recordsOf(publicFile("reasoning/gpt-oss-aime.json"), { split: "reasoning" });
    const steps = records.flatMap(textsOf);
    const paragraphs = steps.flatMap((step) => step.split(/\n\s*\n/));
    expect(steps.filter(reasoningTurnOf).length).toBeGreaterThan(
      (2 / 3) * paragraphs.filter(reasoningTurnOf).length,
    );
  });

  test("chats with blocks of values keep their thinking, calls and tools", async () => {
    const records = await recordsOf(publicFile("reasoning/chat-reasoning-blocks.jsonl"));
    const steps = records.flatMap((record) => record.steps);
    expect(steps.filter((step) => step.thinking)).toHaveLength(112);
    expect(steps.filter((step) => step.text.includes('"tool_call"'))).toEqual([]);
    expect(records[0].tools[0].name).toMatch(/^get_device_asset/);
  });
});
