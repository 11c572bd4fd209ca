import { type CallFailure, type RunTally, UserError } from "@stepmark/core";
import { write } from "@stepmark/db";
import { CallFailed } from "../llm/call-failed.ts";
import { connect } from "../llm/connect.ts";
import { type Reply, wholeText } from "../llm/read-completion.ts";
import { createRetrier } from "../llm/retry.ts";
import type { Item, RunContext } from "./kinds/run-kind.ts";
import { storeReply } from "./replies.ts";

/** So many calls in a row that get no reply mean that the server is down, and the rest would fail too. */
const DOWN_AFTER = 8;
const NO_REPLY: CallFailure[] = ["rate-limited", "server-error", "unreachable", "timeout"];

/** So many rejections in a row, in the same words, mean that the fault is in every request. */
const REJECTED_AFTER = 10;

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
  const client = await connect(model, {
    temperature,
    maxTokens,
    timeout,
    signal,
    onUsage({ promptTokens, completionTokens }) {
      tally.promptTokens += promptTokens;
      tally.completionTokens += completionTokens;
    },
    onNote(note) {
      tally.notes = [...new Set([...(tally.notes ?? []), note])];
    },
  });
  const { attempt, pausedMs } = createRetrier(signal);
  let unanswered = 0;
  let rejected = { words: "", times: 0 };

  async function send(item: Item, prompt: string): Promise<Reply | null> {
    signal.throwIfAborted();
    if (tally.calls >= maxCalls) return null;
    tally.calls++;
    save();
    if (item.ask) return item.ask(client, prompt);
    const reply = await client.chat([{ role: "user", content: prompt }]);
    return { ...reply, text: wholeText(reply) };
  }

  function countFailure({ kind, message }: CallFailed): void {
    const known = tally.failures.find((each) => each.kind === kind);
    if (known) known.count++;
    else tally.failures.push({ kind, count: 1, example: message });
    save();
    // Numbers, such as a request's id, differ from one rejection to the next.
    const words = message.replace(/\w*\d\w*/g, "");
    rejected = {
      words,
      times: kind === "rejected" ? (words === rejected.words ? rejected.times : 0) + 1 : 0,
    };
    if (rejected.times >= REJECTED_AFTER)
      throw new UserError(
        "model-refused",
        `The server of ${model.name} rejected ${REJECTED_AFTER} calls in a row for one reason.\n${message}`,
        502,
      );
    unanswered = NO_REPLY.includes(kind) ? unanswered + 1 : 0;
    if (unanswered < DOWN_AFTER) return;
    const cause = `${DOWN_AFTER} calls in a row to ${model.name} got no reply. Check its server, and run it again.`;
    throw new UserError("model-down", `${cause}\n${message}`, 502);
  }

  async function call(item: Item, prompt: string, hash: string): Promise<boolean> {
    try {
      const reply = await attempt(() => send(item, prompt));
      if (reply === null) return false;
      item.read(reply.text, reply);
      unanswered = rejected.times = 0;
      tally.answered++;
      write(db, () => {
        storeReply(context, hash, reply);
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
