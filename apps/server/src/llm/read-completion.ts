import type { ReplyDetails } from "@stepmark/db";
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
  message: z.object({
    content: z.string().nullish(),
    refusal: z.string().nullish(),
    reasoning: z.string().nullish().catch(null),
    reasoning_content: z.string().nullish().catch(null),
  }),
  logprobs: z
    .object({
      content: z.array(
        z.object({ top_logprobs: z.array(z.object({ token: z.string(), logprob: z.number() })) }),
      ),
    })
    .nullish()
    .catch(null),
});
const completionSchema = z.object({ choices: z.array(choiceSchema) });

/** The finish reasons that vLLM, SGLang and DeepSeek add to OpenAI's. */
const BROKEN_OFF = ["abort", "aborted", "error", "repetition", "insufficient_system_resource"];

export type Reply = ReplyDetails & { text: string };

export interface Completion extends Reply {
  /** The likeliest first tokens, where they were asked for. */
  firstTokens?: { token: string; logprob: number }[];
}

/** Zero where the server does not say. */
export function readUsage(body: unknown): Usage {
  const usage = usageSchema.safeParse(body).data?.usage;
  return { promptTokens: usage?.prompt_tokens ?? 0, completionTokens: usage?.completion_tokens ?? 0 };
}

/** A chat completion that ran to its end, or to the limit on tokens. */
export function readCompletion(body: unknown, maxTokens: number): Completion {
  const completion = completionSchema.safeParse(body).data;
  if (!completion) throw new CallFailed("malformed", "The reply is not a chat completion.");
  const [choice] = completion.choices;
  if (choice?.message.refusal || choice?.finish_reason === "content_filter")
    throw new CallFailed("refused", "The model declined to answer, or a content filter stopped it.");

  if (BROKEN_OFF.includes(choice?.finish_reason ?? ""))
    throw new CallFailed("cut-off", "The server broke the reply off.");
  const thinking = (choice?.message.reasoning || choice?.message.reasoning_content)?.trim();
  const firstTokens = choice?.logprobs?.content[0]?.top_logprobs;
  return {
    text: choice?.message.content?.trim() ?? "",
    ...(thinking && { thinking }),
    ...(choice?.finish_reason === "length" && { cutAt: maxTokens }),
    ...(firstTokens && { firstTokens }),
  };
}

/** The text of a reply that is of use only if it is whole. */
export function wholeText({ text, thinking, cutAt }: Reply): string {
  if (cutAt !== undefined) {
    const thinks =
      thinking || text.startsWith("<think") ? " This model thinks first, which may take 30,000 or more." : "";
    throw new CallFailed(
      "cut-off",
      `The reply reached the limit on tokens. Allow more tokens per reply.${thinks}`,
    );
  }
  if (!text) throw new CallFailed("empty", "The reply holds no text.");
  return text;
}

/** What a reasoning model says after its thinking, where the server leaves that in the text. */
export function afterThinking(text: string): string {
  return text.split(/<\/think(?:ing)?>/).at(-1) ?? text;
}
