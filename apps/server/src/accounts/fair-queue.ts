import { UserError } from "@stepmark/core";

type Enqueue = <T>(sender: string, work: () => Promise<T>) => Promise<T>;

/**
 * Runs work one piece at a time, taking senders in rotation, so that one who sends a great deal delays each
 * of the others by one piece. Once `waiting` pieces wait, only senders with none waiting may add one.
 * p-queue orders by a fixed priority, and so cannot take senders in rotation.
 */
export function createFairQueue(limits: { waiting: number; senders: number }): Enqueue {
  const lines = new Map<string, (() => Promise<void>)[]>();
  let waiting = 0;
  let running = false;

  async function run(): Promise<void> {
    running = true;
    // A line that is set again goes to the end of the map, and is visited again.
    for (const [sender, line] of lines) {
      await line.shift()?.();
      waiting--;
      lines.delete(sender);
      if (line.length > 0) lines.set(sender, line);
    }
    running = false;
  }

  return (sender, work) =>
    new Promise((resolve, reject) => {
      const line = lines.get(sender);
      if (line ? waiting >= limits.waiting : lines.size >= limits.senders)
        throw new UserError("busy", "Many people are signing in just now. Try again in a minute.", 429);
      lines.set(sender, line ?? []);
      lines.get(sender)?.push(() => work().then(resolve, reject));
      waiting++;
      if (!running) void run();
    });
}
