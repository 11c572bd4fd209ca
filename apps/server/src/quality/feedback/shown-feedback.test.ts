import { describe, expect, it, onTestFinished, vi } from "vitest";
import { verdict } from "../../testing/scene.ts";
import { team } from "../../testing/team.ts";

describe("the majority's verdict", () => {
  it("cannot be found by correcting and watching the feedback count", async () => {
    const { a, b, c } = await team("abc", { overlap: 3 });
    for (const person of [a, b]) await person.label(1);
    const [last] = await c.label(2);
    await c.submit(last, 3);
    expect([(await c.get("~/desk")).feedback, await c.get("~/feedback")]).toEqual([0, []]);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 61 * 60_000 });
    onTestFinished(() => vi.useRealTimers());
    expect((await c.get("~/desk")).feedback).toBe(1);
    expect((await c.attempt("PUT", `/assignments/${last.id}/annotation`, verdict(1))).code).toBe(
      "verdict-shown",
    );
    expect((await c.get(`/assignments/${last.id}/feedback`)).verdict.explanation).toBe(
      "2 of 3 annotators gave this verdict.",
    );
  });
});
