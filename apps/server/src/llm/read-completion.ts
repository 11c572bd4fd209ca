import { z } from "zod";
import { CallFailed } from "./call-failed.ts";

export interface Usage {
  promptTokens: number;
  completionTokens: number;
}

const tokens = z.int().min(0).catch(0);
const usageSchema = z.object({ usage: z.object({ prompt_tokens: tokens, completion_tokens: tokens }) });

const choiceSchema = z.object({
  finish_reason: z.string().nullish(),
  message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
});
const completionSchema = z.object({ choices: z.array(choiceSchema) });

/** The finish reasons that vLLM adds to OpenAI's. */
const BROKEN_OFF = ["abort", "error", "repetition"];

/** Zero where the server does not say. */
export function readUsage(body: unknown): Usage {
  const usage = usageSchema.safeParse(body).data?.usage;
  return { promptTokens: usage?.prompt_tokens ?? 0, completionTokens: usage?.completion_tokens ?? 0 };
}

/** The text of a chat completion that ran to its end. */
export function readCompletion(body: unknown): string {
  const completion = completionSchema.safeParse(body).data;
  if (!completion) throw new CallFailed("malformed", "The reply is not a chat completion.");
  const [choice] = completion.choices;
  if (choice?.message.refusal || choice?.finish_reason === "content_filter")
    throw new CallFailed("refused", "The model declined to answer, or a content filter stopped it.");
  if (choice?.finish_reason === "length")
    throw new CallFailed("cut-off", "The reply reached the limit on tokens. Allow more tokens per reply.");
  if (BROKEN_OFF.includes(choice?.finish_reason ?? ""))
    throw new CallFailed("cut-off", "The server broke the reply off.");
  const text = choice?.message.content?.trim();
  if (!text) throw new CallFailed("empty", "The reply holds no text.");
  return text;
}

/** What a reasoning model says after its thinking, where the server leaves that in the text. */
export function afterThinking(text: string): string {
  return text.split(/<\/think(?:ing)?>/).at(-1) ?? text;
}
