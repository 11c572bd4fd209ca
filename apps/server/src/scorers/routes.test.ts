import { scorerRoutes } from "@stepmark/core";
import { expect, it } from "vitest";
import { attempt, createLoop } from "./testing/loop.ts";

it("keeps every route from annotators and reviewers", async () => {
  const loop = await createLoop();
  for (const person of [loop.person("ada"), loop.person("rex", "reviewer")]) {
    for (const key of Object.keys(scorerRoutes)) {
      const [method, path] = key
        .replace("{name}", "p")
        .replace(/\{\w+\}/, "1")
        .split(" ");
      expect([key, (await person.attempt(method, path)).status]).toEqual([key, 403]);
    }
  }
});

it.each([
  ["GET", "~/evaluations/best-of-n?scorer=nope", undefined, 404, 'Its scorers are "prm"'],
  ["GET", "~/evaluations/best-of-n?scorer=prm&n=0", undefined, 400, "such as 1,4,32"],
  ["GET", "~/evaluations/first-error?threshold=2", undefined, 400, "threshold"],
  ["GET", "~/solutions/99/scores", undefined, 404, "no such solution"],
  ["POST", "~/selections", { scorer: "prm", count: 0 }, 400, "count"],
  ["POST", "~/held-out", { upload: crypto.randomUUID() }, 404, "no such upload"],
])("refuses %s %s", async (method, path, payload, status, message) => {
  const loop = await createLoop();
  await loop.pool([attempt("a", "A", 2, { prm_score: 1 })]);
  expect(await loop.admin.attempt(method, path, payload)).toMatchObject({
    status,
    body: { error: { message: expect.stringContaining(message) } },
  });
});

it("deletes one scorer, and keeps the other and the generation that it selected", async () => {
  const loop = await createLoop();
  await loop.pool([
    attempt("a", "A", 2, { step_scores: [1, 1] }),
    attempt("b", "B", 2, { step_scores: [1, 0] }),
  ]);
  await loop.pool([{ id: "b", orm_score: 2 }], "orm");
  await loop.select({ count: 1 });
  const job = await loop.finished(await loop.admin.call("DELETE", "~/scorers/prm"));
  expect(job).toMatchObject({ state: "done", result: { scores: 2 } });
  expect(await loop.summary()).toMatchObject({
    coverage: [{ scorer: "orm", samples: 1, solutions: 1, pool: 1, gives: ["ORM score"] }],
    generations: [{ number: 1, scorer: "prm", solutions: 1 }],
  });
});
