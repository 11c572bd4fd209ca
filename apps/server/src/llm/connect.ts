import { setMaxListeners } from "node:events";
import type { Model } from "@stepmark/db";
import { z } from "zod";
import { CallFailed } from "./call-failed.ts";
import { type Completion, readCompletion, readUsage, type Usage } from "./read-completion.ts";
import { createTransport, type Limits } from "./transport.ts";
import { createTruncationCheck } from "./truncation.ts";

export interface Message {
  role: "system" | "user" | "assistant";
  content: string;
  /** DeepSeek's mark for a message to be continued. */
  prefix?: true;
}

export interface CallOptions extends Limits {
  temperature: number;
  maxTokens: number;
  /** Told of every reply, since one that is of no use is paid for too. */
  onUsage?: (usage: Usage) => void;
  /** Told, perhaps many times, of what was noticed of the server or changed to suit it. */
  onNote?: (note: string) => void;
}

/** Each call throws `CallFailed`, a `UserError` or the signal's reason. */
export interface ModelClient {
  chat(messages: Message[], more?: { maxTokens?: number; fields?: object }): Promise<Completion>;
  /** For the routes of reward models, which are at the server's root. */
  post(path: `/${string}`, fields: object): Promise<unknown>;
  /** What serves the model, such as "vllm", as its list of models says. Null if it does not. */
  server(): Promise<string | null>;
}

/** Ollama and DeepSeek know only the first, and OpenAI's reasoning models only the second. So both go until one is refused. */
const LIMIT_FIELDS = ["max_tokens", "max_completion_tokens"];

const listSchema = z.object({ data: z.array(z.object({ owned_by: z.string() })) });

export async function connect(model: Model, options: CallOptions): Promise<ModelClient> {
  const { temperature, onUsage, onNote } = options;
  // Each call that is in flight or waiting listens to it, and Node takes more than ten for a leak.
  setMaxListeners(0, options.signal);
  const send = await createTransport(model);
  const checkTruncation = createTruncationCheck(model, send);
  const dropped = new Set<string>();
  let server: Promise<string | null> | undefined;

  async function request(path: string, fields: object): Promise<unknown> {
    const all = Object.entries({ model: model.model, ...fields, ...model.extraBody });
    const body = await send(path, Object.fromEntries(all.filter(([, value]) => value !== null)), options);
    onUsage?.(readUsage(body));
    return body;
  }

  /** Drops the field that a rejection names. Returns whether the request is worth sending again. */
  function dropRefused(error: unknown, sent: string[]): boolean {
    if (!(error instanceof CallFailed) || error.kind !== "rejected") return false;
    // "Unsupported: max_tokens. Use max_completion_tokens" is about the one that it names first.
    const field = error.about
      .match(/\b(?:temperature|max_tokens|max_completion_tokens)\b/g)
      ?.find((name) => sent.includes(name));
    if (!field || (model.extraBody && field in model.extraBody)) return false;
    const other = LIMIT_FIELDS.find((name) => name !== field);
    // One limit always stays. The other may have been dropped while this request was out.
    if (field !== "temperature" && dropped.has(other ?? "")) return sent.includes(other ?? "");
    dropped.add(field);
    onNote?.(
      field === "temperature"
        ? "The server refused the temperature, so its own was used."
        : `The server refused ${field}, so the limit on tokens went as ${other}.`,
    );
    return true;
  }

  const chat: ModelClient["chat"] = async (messages, more = {}) => {
    const { maxTokens = options.maxTokens } = more;
    // Neither `n` nor a JSON schema is sent: servers ignore them, or refuse the request.
    const wanted = { temperature, max_tokens: maxTokens, max_completion_tokens: maxTokens };
    const fields = Object.fromEntries(Object.entries(wanted).filter(([name]) => !dropped.has(name)));
    let body: unknown;
    try {
      body = await request("chat/completions", { messages, ...fields, ...more.fields });
    } catch (error) {
      if (dropRefused(error, Object.keys(fields))) return chat(messages, more);
      throw error;
    }
    if (readUsage(body).completionTokens > maxTokens)
      onNote?.("The server went past the limit on tokens, so replies may cost more than you allowed.");
    await checkTruncation(messages, body, options);
    return readCompletion(body, maxTokens);
  };

  return {
    chat,
    post: request,
    server() {
      server ??= send("models", null, { ...options, timeout: 10 }).then(
        (body) => listSchema.safeParse(body).data?.data[0]?.owned_by ?? null,
        () => null,
      );
      return server;
    },
  };
}
