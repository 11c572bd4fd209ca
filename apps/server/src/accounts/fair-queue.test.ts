import { describe, expect, it } from "vitest";
import { createFairQueue } from "./fair-queue.ts";

describe("a fair queue", () => {
  it("runs one piece at a time, taking senders in rotation, and goes on after a failure", async () => {
    const enqueue = createFairQueue({ waiting: 100, senders: 100 });
    const events = [];
    const outcomes = await Promise.allSettled(
      ["a1", "a2", "a3", "b1", "c1", "b2"].map((name) =>
        enqueue(name[0], async () => {
          events.push(name);
          await new Promise(setImmediate);
          events.push("|");
          if (name === "b1") throw new Error("failed");
        }),
      ),
    );
    expect(events.join("")).toBe("a1|b1|c1|a2|b2|a3|");
    expect(outcomes.map(({ status }) => status === "rejected")).toEqual([
      false,
      false,
      false,
      true,
      false,
      false,
    ]);
  });

  it("when full, turns away those who are waiting already, and newcomers only at its limit of senders", async () => {
    const enqueue = createFairQueue({ waiting: 2, senders: 2 });
    const send = (sender) => enqueue(sender, async () => "done").catch(({ status }) => status);
    expect(await Promise.all([..."aaabbc"].map(send))).toEqual(["done", "done", 429, "done", 429, 429]);
    expect(await send("c")).toBe("done");
  });
});
