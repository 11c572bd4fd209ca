import { firstErrorOptionsSchema } from "@stepmark/core";
import { reports } from "@stepmark/db";
import { expect, test } from "vitest";
import { runReport } from "../../command-line/run-report.ts";
import { firstErrorReport } from "../../scorers/first-error-report.ts";
import { loopReport } from "../../scorers/summarise-loop.ts";
import { attempt, createLoop } from "../../scorers/testing/loop.ts";
import { reportKey } from "./compute-report.ts";
import { afresh } from "./fresh-report.ts";

test("trying many thresholds leaves only the newest reports , and those without options", async () => {
  const loop = await createLoop({ "gold.share": 0 });
  await loop.import([attempt("a", "A", 1, { step_scores: [0.9, 0.9] })], { scorer: "prm" });
  await loop.person("ada").label(0);
  const options = Array.from({ length: 25 }, (_, index) => ({ threshold: index / 100, all: false }));
  await runReport(loop, "p", afresh(loopReport));
  for (const each of options)
    await runReport(loop, "p", afresh(firstErrorReport, firstErrorOptionsSchema), each);

  const kept = options
    .slice(-20)
    .map((each) => reportKey({ name: "firstError", options: firstErrorOptionsSchema.parse(each) }));
  const names = (rows, column) => new Set(rows.all().map((row) => row[column]));
  expect(names(loop.db.select().from(reports), "name")).toEqual(new Set(["loop", ...kept]));
});
