import { z } from "zod";
import { CallFailed } from "../../llm/call-failed.ts";
import type { RewardModel } from "./reward-style.ts";

const classifiedSchema = z.object({
  data: z.tuple([z.object({ probs: z.array(z.number()).min(1).max(2) })]),
});

/** A model behind vLLM's `/classify`, with one class, or two of which the second is "right". */
export const outcome: RewardModel = {
  scores: "outcome",
  requests: ({ problem, steps }) => [
    {
      messages: [
        { role: "user", content: problem },
        { role: "assistant", content: steps.join("\n\n") },
      ],
    },
  ],
  async ask(client, request) {
    const probs = classifiedSchema.safeParse(await client.post("/classify", request)).data?.data[0].probs;
    if (!probs) throw new CallFailed("malformed", "The reply is not a score for one class or two.");
    return probs.slice(-1);
  },
};
