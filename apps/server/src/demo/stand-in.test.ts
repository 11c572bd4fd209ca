import { findFinalAnswer } from "@stepmark/scoring";
import { expect, it } from "vitest";
import { connect } from "../llm/connect.ts";
import { DEFAULT_PROMPTS } from "../llm/default-prompts.ts";
import { fillPrompt } from "../llm/prompts.ts";
import { demoSolution } from "./records.ts";
import { serveStandIn } from "./serve-stand-in.ts";
import { standInReplies } from "./stand-in.ts";

const url = await serveStandIn(standInReplies());
const options = { temperature: 1, maxTokens: 1000, timeout: 30, signal: new AbortController().signal };
const client = await connect({ name: "m", model: "m", url, keyEnv: null }, options);
const ask = async (kind, problem, steps = "") =>
  (await client.chat([{ role: "user", content: fillPrompt(DEFAULT_PROMPTS[kind].text, { problem, steps }) }]))
    .text;

it("samples every way of solving a problem, through the real client", async () => {
  const ways = [0, 1, 2].map((slip) => demoSolution(0, 9, slip).line);
  const replies = await Promise.all(Array.from({ length: 12 }, () => ask("generate", ways[0].problem)));
  expect(new Set(replies.map(findFinalAnswer))).toEqual(new Set(ways.map(({ answer }) => answer)));
});

it("blames no step but the one that is wrong", async () => {
  const blamed = [];
  for (const family of [0, 1, 2, 3]) {
    const { line, firstError } = demoSolution(family, 9, 1);
    const { steps } = JSON.parse(await ask("judge", line.problem, line.steps.join("\n\n")));
    blamed.push(...steps.filter(({ rating }) => rating === -1).map(({ step }) => step - 1 - firstError));
  }
  expect(new Set(blamed)).toEqual(new Set([0]));
});

it("refuses a problem that is not the demo's, and makes nothing up", async () => {
  await expect(ask("generate", "Prove the Riemann hypothesis.")).rejects.toMatchObject({ kind: "refused" });
});
