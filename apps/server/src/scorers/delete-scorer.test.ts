import { expect, it } from "vitest";
import { rowCounts } from "../imports/testing/stored.ts";
import { inThisThread } from "../testing/scene.ts";
import { deleteScorer } from "./delete-scorer.ts";
import { attempt, createLoop } from "./testing/loop.ts";

it("leaves no scorer in sight when it is interrupted, and the next import clears the rest", async () => {
  const loop = await createLoop();
  await loop.pool(["a", "b"].map((id) => attempt(id, "A", 2, { prm_score: 0.9 })));
  loop.db.$client.exec(
    "create trigger fault before delete on scores begin select raise(abort, 'power cut'); end",
  );
  await expect(deleteScorer(loop.db, loop.project(), "prm", inThisThread)).rejects.toThrow();
  loop.db.$client.exec("drop trigger fault");

  expect(rowCounts(loop).scores).toBe(2);
  expect(await loop.admin.get("~/scorers")).toEqual([]);
  expect((await loop.exportText({ format: "stepmark" })).text).not.toContain("prm_score");
  expect((await loop.admin.attempt("GET", "~/evaluations/best-of-n?scorer=prm")).status).toBe(404);

  await loop.pool([{ id: "a", prm_score: 0.1 }]);
  expect(rowCounts(loop)).toMatchObject({ scorers: 1, scores: 1 });
  expect((await loop.summary()).coverage).toMatchObject([{ scorer: "prm", samples: 1 }]);
});
