/** Notices a server that dropped part of a long prompt and answered as if it had read it all, as Ollama does. */

import { formatNumber } from "@stepmark/core";
import type { Model } from "@stepmark/db";
import { z } from "zod";
import { CallFailed } from "./call-failed.ts";
import type { Message } from "./connect.ts";
import { readUsage } from "./read-completion.ts";
import type { Limits, Send } from "./transport.ts";

/** No tokeniser averages this many characters a token on ordinary text. */
const MOST_CHARACTERS_A_TOKEN = 10;

/** A prompt that was cut keeps at least half of the smallest context in use. */
const FEWEST_TOKENS_KEPT = 1000;

const loadedSchema = z.object({ models: z.array(z.object({ name: z.string(), context_length: z.int() })) });

function isFromOllama(body: unknown): boolean {
  return (body as { system_fingerprint?: unknown } | null)?.system_fingerprint === "fp_ollama";
}

/** The context of a model that Ollama has loaded, in tokens. Null if it does not say, as behind a proxy. */
export async function ollamaContext(model: Model, send: Send, limits: Limits): Promise<number | null> {
  const loaded = loadedSchema.safeParse(await send("/api/ps", null, limits).catch(() => null)).data?.models;
  return (
    loaded?.find(({ name }) => name === model.model || name === `${model.model}:latest`)?.context_length ??
    null
  );
}

/** Gives a function that throws if the reply to these messages was not to the whole of them. */
export function createTruncationCheck(
  model: Model,
  send: Send,
): (messages: Message[], body: unknown, limits: Limits) => Promise<void> {
  let context: number | null | undefined;

  /** Ollama may drop whole messages or half of the context, so its count proves little. Its own API can be told to refuse. */
  async function ollamaCut(
    messages: Message[],
    bytes: number,
    promptTokens: number,
    limits: Limits,
  ): Promise<boolean> {
    context ??= await ollamaContext(model, send, limits);
    if (context === null || bytes < context / 4) return false;
    if (promptTokens >= context) return true;
    const strict = {
      model: model.model,
      messages,
      stream: false,
      truncate: false,
      options: { num_predict: 1 },
    };
    return send("/api/chat", strict, limits).then(
      () => false,
      (error) => error instanceof CallFailed && error.kind === "too-long",
    );
  }

  return async (messages, body, limits) => {
    const text = messages.map(({ content }) => content).join("");
    const { promptTokens } = readUsage(body);
    // A run of one character, such as an indent or a rule, can be a single token.
    const characters = text.replace(/(.)\1+/gs, "$1").length;
    const tooFew = promptTokens >= FEWEST_TOKENS_KEPT && characters > MOST_CHARACTERS_A_TOKEN * promptTokens;
    if (
      tooFew ||
      (isFromOllama(body) && (await ollamaCut(messages, Buffer.byteLength(text), promptTokens, limits)))
    ) {
      const size = context ? ` of ${formatNumber(context)} tokens` : "";
      throw new CallFailed(
        "too-long",
        `The server dropped part of a prompt that did not fit its context${size}. Raise that: for Ollama, start it with OLLAMA_CONTEXT_LENGTH=32768.`,
      );
    }
  };
}
