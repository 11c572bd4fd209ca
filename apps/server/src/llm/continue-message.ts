/** Has a model go on from the start of a message as if it had written it, so that it cannot mend that start. */

import type { Model } from "@stepmark/db";
import type { Message, ModelClient } from "./connect.ts";
import type { Reply } from "./read-completion.ts";

/** Whether the server is known to do so. One that does not may begin a new message without a word. */
export async function canContinue(client: ModelClient, model: Model): Promise<boolean> {
  return isDeepSeekBeta(model) || ["vllm", "sglang", "llamacpp"].includes((await client.server()) ?? "");
}

function isDeepSeekBeta({ url }: Model): boolean {
  return url.endsWith("/beta");
}

/** The reply's text is only what the model added. */
export async function continueMessage(
  client: ModelClient,
  model: Model,
  prompt: string,
  start: string,
): Promise<Reply> {
  const messages: Message[] = [
    { role: "user", content: prompt },
    { role: "assistant", content: `${start}\n\n`, ...(isDeepSeekBeta(model) && { prefix: true }) },
  ];
  // llama.cpp continues unasked, and repeats the start in its reply.
  const needsAsking = !isDeepSeekBeta(model) && (await client.server()) !== "llamacpp";
  const reply = await client.chat(messages, {
    fields: needsAsking ? { continue_final_message: true, add_generation_prompt: false } : {},
  });
  const repeated = start.trim();
  return {
    ...reply,
    text: reply.text.startsWith(repeated) ? reply.text.slice(repeated.length).trim() : reply.text,
    continued: true,
  };
}
