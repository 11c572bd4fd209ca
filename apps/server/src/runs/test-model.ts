import { formatNumber, plural, UserError } from "@stepmark/core";
import type { Model } from "@stepmark/db";
import { CallFailed } from "../llm/call-failed.ts";
import { connect, type ModelClient } from "../llm/connect.ts";
import { canContinue } from "../llm/continue-message.ts";
import { createTransport } from "../llm/transport.ts";
import { ollamaContext } from "../llm/truncation.ts";
import { REWARD_MODELS } from "./rewards/index.ts";
import type { RewardModel } from "./rewards/reward-style.ts";

export interface ModelTest {
  ok: boolean;
  /** What the server supports. */
  findings: string[];
  /** What is wrong, or had to be changed to suit it. */
  faults: string[];
}

const FEW_TOKENS = 16;

/** Makes one cheap call, and says what it shows. */
export async function testModel(model: Model): Promise<ModelTest> {
  const notes = new Set<string>();
  const limits = { timeout: 120, signal: new AbortController().signal };
  try {
    const client = await connect(model, {
      ...limits,
      temperature: 0,
      maxTokens: FEW_TOKENS,
      onNote: (note) => notes.add(note),
    });
    const findings = model.reward
      ? await testReward(client, REWARD_MODELS[model.reward])
      : await testChat(client, model);
    const context = await ollamaContext(model, await createTransport(model), { ...limits, timeout: 10 });
    if (context)
      findings.push(
        `Ollama gives it a context of ${formatNumber(context)} tokens. OLLAMA_CONTEXT_LENGTH raises that.`,
      );
    return { ok: true, findings, faults: [...notes] };
  } catch (error) {
    if (!(error instanceof CallFailed || error instanceof UserError)) throw error;
    const remedy =
      error instanceof CallFailed && error.kind === "unreachable"
        ? [`Check that the server is running at ${model.url}. From Docker, the host is host.docker.internal.`]
        : [];
    return { ok: false, findings: [], faults: [...notes, error.message, ...remedy] };
  }
}

async function testChat(client: ModelClient, model: Model): Promise<string[]> {
  const { text, thinking, cutAt } = await client.chat([{ role: "user", content: "Count from 1 to 100." }]);
  if (!text && !thinking && !cutAt) throw new CallFailed("empty", "The reply holds no text.");
  const findings = [
    text ? `It answered: ${JSON.stringify(text.slice(0, 80))}` : "It answered.",
    cutAt && "It keeps to the limit on tokens.",
    (!text || thinking || text.startsWith("<think")) &&
      "It thinks before it answers. Give its runs --max-tokens 32768 or so, and generate --split reasoning.",
    (await canContinue(client, model))
      ? "It can continue a message, which rollouts use."
      : "It is not known to continue a message, so rollouts put the steps in the prompt.",
  ];
  return findings.filter((each) => typeof each === "string");
}

async function testReward(client: ModelClient, reward: RewardModel): Promise<string[]> {
  const [request = {}] = reward.requests({ problem: "What is 2 + 2?", steps: ["2 + 2 = 4."] });
  const scores = await reward.ask(client, request);
  if (scores.length !== 1)
    throw new CallFailed("malformed", `The reply has ${plural(scores.length, "score")} for one step.`);
  return [
    `It scored a right step at ${scores[0]?.toFixed(2)}. A low score there suggests the wrong --reward.`,
  ];
}
