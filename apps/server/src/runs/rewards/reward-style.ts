import { z } from "zod";
import { CallFailed } from "../../llm/call-failed.ts";
import type { ModelClient } from "../../llm/connect.ts";

export interface Scored {
  problem: string;
  /** One for each step that takes a rating, with any context that comes before it. */
  steps: string[];
}

/** How one family of reward models is asked. */
export interface RewardModel {
  /** Whether it scores each step, or the solution as a whole. */
  scores: "steps" | "outcome";
  /** The requests for one solution. In order, their replies give a score for each step, or the one for the outcome. */
  requests(solution: Scored): object[];
  /** Throws `CallFailed` for a reply that is of no use. */
  ask(client: ModelClient, request: object): Promise<number[]>;
}

const pooledSchema = z.object({
  data: z.tuple([z.object({ data: z.array(z.array(z.number().min(0).max(1)).length(2)) })]),
});

/** One column of vLLM's `/pooling`, which has a row of two probabilities for each separator. */
export async function pool(client: ModelClient, request: object, column: 0 | 1): Promise<number[]> {
  const rows = pooledSchema.safeParse(await client.post("/pooling", request)).data?.data[0].data;
  if (!rows)
    throw new CallFailed(
      "malformed",
      "The reply does not hold two probabilities for each step. Check the pooling options that the server was started with.",
    );
  return rows.map((row) => row[column] as number);
}
