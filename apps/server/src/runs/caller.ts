import { type CallFailure, type RunTally, UserError } from "@stepmark/core";
import { write } from "@stepmark/db";
import { CallFailed } from "../llm/call-failed.ts";
import { connect } from "../llm/connect.ts";
import { createRetrier } from "../llm/retry.ts";
import type { Item, RunContext } from "./kinds/run-kind.ts";
import { storeReply } from "./replies.ts";

/** So many calls in a row that get no reply mean that the server is down, and the rest would fail too. */
const DOWN_AFTER = 8;
const NO_REPLY: CallFailure[] = ["rate-limited", "server-error", "unreachable", "timeout"];

export interface Caller {
  /**
   * Makes one call, and stores its reply or counts its failure. Gives false if the cap kept it from an
   * outcome, and throws what should end the run.
   */
  call(item: Item, prompt: string, hash: string): Promise<boolean>;
  pausedMs(): number;
}

/** `save` stores the tally. It is called before each request, so that the cap holds across a crash. */
export async function createCaller(
  context: RunContext,
  tally: RunTally,
  save: () => void,
  signal: AbortSignal,
): Promise<Caller> {
  const { db, model, temperature, options } = context;
  const { maxCalls, maxTokens, timeout } = options;
  const ask = await connect(model);
  const { attempt, pausedMs } = createRetrier(signal);
  let unanswered = 0;

  async function send(prompt: string): Promise<string | null> {
    signal.throwIfAborted();
    if (tally.calls >= maxCalls) return null;
    tally.calls++;
    save();
    return ask({
      prompt,
      temperature,
      maxTokens,
      timeout,
      signal,
      onUsage({ promptTokens, completionTokens }) {
        tally.promptTokens += promptTokens;
        tally.completionTokens += completionTokens;
      },
    });
  }

  function countFailure({ kind, message }: CallFailed): void {
    const known = tally.failures.find((each) => each.kind === kind);
    if (known) known.count++;
    else tally.failures.push({ kind, count: 1, example: message });
    save();
    unanswered = NO_REPLY.includes(kind) ? unanswered + 1 : 0;
    if (unanswered < DOWN_AFTER) return;
    const cause = `${DOWN_AFTER} calls in a row to ${model.name} got no reply. Check its server, and run it again.`;
    throw new UserError("model-down", `${cause}\n${message}`, 502);
  }

  async function call(item: Item, prompt: string, hash: string): Promise<boolean> {
    try {
      const text = await attempt(() => send(prompt));
      if (text === null) return false;
      item.read(text);
      unanswered = 0;
      tally.answered++;
      write(db, () => {
        storeReply(context, hash, text);
        save();
      });
    } catch (error) {
      if (!(error instanceof CallFailed)) throw error;
      countFailure(error);
    }
    return true;
  }
  return { call, pausedMs };
}
