import { CallFailed } from "../../llm/call-failed.ts";
import type { Message } from "../../llm/connect.ts";
import type { RewardModel } from "./reward-style.ts";

/** A chat model that answers each step with + or -, as RLHFlow's do. Earlier steps are always shown as passed. */
export const plusMinus: RewardModel = {
  scores: "steps",
  requests({ problem, steps }) {
    const messages = steps.flatMap((step, index): Message[] => [
      { role: "user", content: index === 0 ? `${problem} ${step}` : step },
      { role: "assistant", content: "+" },
    ]);
    return steps.map((_, index) => messages.slice(0, 2 * index + 1));
  },
  async ask(client, messages) {
    const { firstTokens } = await client.chat(messages as Message[], {
      maxTokens: 1,
      fields: { logprobs: true, top_logprobs: 20 },
    });
    if (!firstTokens)
      throw new CallFailed("malformed", "The reply has no logprobs, which this kind of reward model needs.");
    const [plus = 0, minus = 0] = ["+", "-"].map((sign) =>
      firstTokens.reduce(
        (sum, { token, logprob }) => sum + (token.trim() === sign ? Math.exp(logprob) : 0),
        0,
      ),
    );
    if (plus + minus === 0)
      throw new CallFailed(
        "malformed",
        "Neither + nor - is among the likeliest tokens. Check that this is a reward model.",
      );
    return [plus / (plus + minus)];
  },
};
