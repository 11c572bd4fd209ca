import { stepText } from "@stepmark/core";
import { describe, expect, test } from "vitest";
import { PUBLIC_DATA, publicFile, readAll, recordsOf, writeAll } from "../../testing/files.ts";
import { outline } from "../../testing/outline.ts";

const EXPECTED = PUBLIC_DATA ? JSON.parse(publicFile("traces/expected.json").toString()) : [];
const firstOf = async (name) => (await recordsOf(publicFile(`traces/${name}`)))[0];

describe.skipIf(!PUBLIC_DATA)("public traces", () => {
  test.each(EXPECTED)("$file is read as $format, with its expected values", async (expected) => {
    const file = await readAll(publicFile(`traces/${expected.file}`));
    expect([file.format, file.invalid, file.records.length, file.unusedLabels()]).toEqual([
      expected.format,
      [],
      expected.traces,
      [],
    ]);
    const [{ problem, steps, images, annotations }] = file.records;
    expect(problem).toContain(expected.problemHas);
    expect(problem).not.toMatch(/INSTRUCTIONS:|<instructions>|You are an? |Be helpful|provided context/);
    expect(stepText(steps.findLast((step) => step.role === "assistant"))).toContain(expected.lastHas);
    if (expected.toolCalls !== null)
      expect(steps.flatMap((step) => step.toolCalls ?? [])).toHaveLength(expected.toolCalls);
    expect(images ?? []).toHaveLength(expected.images);

    const wrong = annotations[0]?.labels.steps.findIndex((step) => step.rating === -1);
    expect(wrong).toBe(expected.firstError?.index);
    if (expected.firstError)
      expect(steps[wrong]).toMatchObject({
        agent: expected.firstError.agent,
        text: expect.stringContaining(expected.firstError.stepHas),
      });

    const written = writeAll("stepmark", file.records);
    expect(writeAll("stepmark", await recordsOf(written))).toBe(written);
  });

  test("NeMo Gym's expected answer is read", async () => {
    expect((await firstOf("../reasoning/chat-math-closing-tag.jsonl")).expectedAnswer).toBe("70");
  });

  test("sub-agents' turns sit between their call and its result", async () => {
    const speakers = outline(await firstOf("otel-genai-spans.json")).map((line) => line.split(":")[0]);
    expect(speakers.slice(2, 10)).toEqual([
      "assistant/coordinator",
      "> system",
      "> user/coordinator",
      "> assistant/research_specialist",
      "> tool",
      "> assistant/research_specialist",
      "tool",
      "assistant/coordinator",
    ]);
  });

  test.each(["swe-agent.traj", "swe-agent-function-calling.traj", "mini-swe-agent.traj.json"])(
    "%s has one user's turn, a result for each call, its patch and no outcome",
    async (name) => {
      const { steps, patch, samples } = await firstOf(name);
      expect(steps.filter((step) => step.role === "user")).toHaveLength(1);
      expect(steps.flatMap((step) => step.toolResults ?? []).map((result) => result.name)).toEqual(
        steps.flatMap((step) => step.toolCalls ?? []).map((call) => call.name),
      );
      expect([patch.includes("diff --git"), samples[0].isCorrect]).toEqual([true, null]);
    },
  );

  test.each([
    ["tau2.json", false],
    ["inspect.json", true],
    ["images-inspect.json", false],
    ["openai-responses.jsonl", true],
    ["who-and-when.json", false],
  ])("the outcome of %s is %s", async (name, outcome) => {
    expect((await firstOf(name)).samples[0].isCorrect).toBe(outcome);
  });
});
