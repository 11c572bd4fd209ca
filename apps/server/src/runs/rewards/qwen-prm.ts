import { pool, type RewardModel } from "./reward-style.ts";

const SYSTEM = "Please reason step by step, and put your final answer within \\boxed{}.";
const SEPARATOR = "<extra_0>";

/** A separator within a text would add a row, and shift the scores after it. */
const defused = (text: string): string => text.replaceAll(SEPARATOR, "<extra 0>");

/** Qwen2.5-Math-PRM on vLLM. The second of its two classes is "right". */
export const qwenPrm: RewardModel = {
  scores: "steps",
  requests: ({ problem, steps }) => [
    {
      task: "token_classify",
      messages: [
        { role: "system", content: SYSTEM },
        { role: "user", content: defused(problem) },
        { role: "assistant", content: steps.map((step) => defused(step) + SEPARATOR).join("") },
      ],
    },
  ],
  ask: (client, request) => pool(client, request, 1),
};
