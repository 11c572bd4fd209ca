import { BATCH_MS, write, yieldWriteLock } from "@stepmark/db";
import PQueue from "p-queue";
import type { Caller } from "./caller.ts";
import type { Item, RunContext, Target } from "./kinds/run-kind.ts";
import { itemOf } from "./plan-run.ts";
import { findReply, replyHashes } from "./replies.ts";

/**
 * Makes the calls that the targets still need, a few at a time, and stores each target's result as soon as
 * its calls are in. A fault aborts `halt`, with itself as the reason. Gives false if the cap left work undone.
 */
export async function makeCalls(
  context: RunContext,
  targets: Target[],
  caller: Caller,
  halt: AbortController,
  onResult: () => void,
): Promise<boolean> {
  const requests = new PQueue({ concurrency: context.options.concurrency });
  const results = new PQueue();
  // The current problem's calls, so that a prompt which its solutions share is sent once.
  const started = new Map<string, Promise<boolean>>();
  let complete = true;

  const going = (): boolean => complete && !halt.signal.aborted;

  const enqueue = (queue: PQueue, work: () => Promise<boolean>): Promise<boolean> =>
    queue.add(async () => {
      const finished = await work().catch((error) => {
        halt.abort(error);
        return false;
      });
      complete &&= finished;
      return finished;
    });

  /** The calls that an item waits for, or null if the run stopped before they had all been started. */
  async function startCalls(item: Item): Promise<Promise<boolean>[] | null> {
    const calls: Promise<boolean>[] = [];
    for (const prompt of item.prompts) {
      for (const hash of replyHashes(context, prompt, item.samples)) {
        if (!started.has(hash) && findReply(context, hash) === undefined) {
          await requests.onSizeLessThan(1);
          if (!going()) return null;
          started.set(
            hash,
            enqueue(requests, () => caller.call(item, prompt, hash)),
          );
        }
        const call = started.get(hash);
        if (call) calls.push(call);
      }
    }
    return calls;
  }

  async function storeWhenAnswered(item: Item, calls: Promise<boolean>[]): Promise<boolean> {
    if ((await Promise.all(calls)).includes(false)) return false;
    if (!item.store) return true;
    const readings = item.prompts.map((prompt) =>
      replyHashes(context, prompt, item.samples)
        .flatMap((hash) => findReply(context, hash) ?? [])
        .map((reply) => item.read(reply.text, reply)),
    );
    if (write(context.db, () => item.store?.(readings))) onResult();
    return true;
  }

  let yieldedAt = performance.now();
  try {
    for (const [index, target] of targets.entries()) {
      if (!going()) break;
      if (target.problemId !== targets[index - 1]?.problemId) started.clear();
      const item = itemOf(context, target);
      const calls = item && (await startCalls(item));
      if (item && calls) void enqueue(results, () => storeWhenAnswered(item, calls));
      // Where the replies are stored already, nothing else would let other writers in.
      if (performance.now() - yieldedAt < BATCH_MS) continue;
      await yieldWriteLock();
      yieldedAt = performance.now();
    }
  } catch (error) {
    halt.abort(error);
  }
  await Promise.all([requests.onIdle(), results.onIdle()]);
  return complete;
}
