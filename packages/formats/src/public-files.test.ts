import { firstErrorOf, takesRating } from "@stepmark/core";
import { describe, expect, test } from "vitest";
import { PUBLIC_DATA, publicFile, readAll, recordsOf, writeAll } from "./testing/files.ts";

describe.skipIf(!PUBLIC_DATA)("the public files", () => {
  test.each([
    ["prm800k-phase1-test.jsonl", "prm800k", 106],
    ["prm800k-phase2-sample.jsonl", "prm800k", 13],
    ["prm800k-phase2-pretty-printed.jsonl", "prm800k", 9],
    ["processbench-omnimath.json", "processbench", 1000],
    ["processbench-gsm8k.json", "processbench", 400],
    ["prm800k-scored-sample.json", "scored-samples", 1],
    ["bigbench-mistake-logical-deduction.jsonl", "bigbench-mistake", 300],
    ["math-shepherd.jsonl", "math-shepherd", 7],
    ["math500.jsonl", "problems", 500],
    ["qwen-math-samples.jsonl", "samples", 800],
    ["tau-bench-airline.json", "trace", 200],
    ["anthropic-messages.jsonl", "trace", 2],
  ])("%s is read as %s, with %i records that survive the stepmark format", async (name, format, count) => {
    const file = await readAll(publicFile(name));
    expect(file.invalid).toEqual([]);
    expect([file.format, file.records.length, file.progress()]).toEqual([format, count, 1]);
    const again = await readAll(writeAll("stepmark", file.records));
    expect([again.format, again.protocol]).toEqual(["stepmark", file.protocol]);
    expect(again.records).toEqual(file.records);
  });

  test.each(["prm800k-phase1-test.jsonl", "prm800k-phase2-sample.jsonl"])(
    "%s comes back byte for byte",
    async (name) => {
      const original = publicFile(name).toString();
      const records = await recordsOf(original);
      expect(writeAll("prm800k", records)).toBe(original);
      expect(writeAll("prm800k", await recordsOf(writeAll("stepmark", records)))).toBe(original);
    },
  );

  test("three records of phase 1 have no steps", async () => {
    const records = await recordsOf(publicFile("prm800k-phase1-test.jsonl"));
    expect(records.filter((record) => record.steps?.length === 0)).toHaveLength(3);
  });

  test("phase 2 is also what would be written for the same work done in Stepmark", async () => {
    const original = publicFile("prm800k-phase2-sample.jsonl").toString();
    const records = await recordsOf(original);
    for (const record of records) for (const annotation of record.annotations) annotation.source = null;
    expect(writeAll("prm800k", records)).toBe(original);
  });

  test.each(["processbench-omnimath.json", "processbench-gsm8k.json"])(
    "%s comes back with equal values",
    async (name) => {
      const original = publicFile(name).toString();
      expect(JSON.parse(writeAll("processbench", await recordsOf(original)))).toEqual(JSON.parse(original));
    },
  );

  test("759 Omni-MATH solutions are wrong, and 259 of them reach the right answer", async () => {
    const records = await recordsOf(publicFile("processbench-omnimath.json"));
    const wrong = records.filter((record) => firstErrorOf(record.annotations[0].labels) !== -1);
    expect([wrong.length, wrong.filter((record) => record.samples[0].isCorrect).length]).toEqual([759, 259]);
  });

  test("728 of Qwen's samples are graded correct", async () => {
    const records = await recordsOf(publicFile("qwen-math-samples.jsonl"));
    expect(records.filter((record) => record.samples[0].isCorrect)).toHaveLength(728);
    expect(records.filter((record) => record.samples[0].id !== null)).toEqual([]);
  });

  test("tau-bench has 2,454 assistant turns", async () => {
    const records = await recordsOf(publicFile("tau-bench-airline.json"));
    expect(records.flatMap((record) => record.steps ?? []).filter(takesRating)).toHaveLength(2454);
  });

  test("each line of a file of scores alone says what it is", async () => {
    const { invalid } = await readAll(publicFile("step-scores-math500.jsonl"));
    expect(invalid.filter(({ cause }) => cause.startsWith("holds scores but no problem"))).toHaveLength(
      16_000,
    );
  });
});
