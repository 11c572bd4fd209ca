import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createScene, PUBLIC_DATA, publicPath, readPublicJson } from "../testing/scene.ts";
import { copyOf, rowCounts, stepmarkText } from "./testing/stored.ts";

const NOTHING = { solutions: 0, problems: 0, annotations: 0, scores: 0 };

describe.skipIf(!PUBLIC_DATA)("the public files, through the database", () => {
  // The counts are those of the files' sources: one sample a record, and one annotation where it is labelled.
  test.each([
    ["prm800k-phase1-test.jsonl", "prm800k", 106, 106],
    ["prm800k-phase2-sample.jsonl", "prm800k", 13, 13],
    ["prm800k-phase2-pretty-printed.jsonl", "prm800k", 9, 9],
    ["prm800k-scored-sample.json", "scored-samples", 1, 0],
    ["processbench-omnimath.json", "processbench", 1000, 1000],
    ["processbench-gsm8k.json", "processbench", 400, 400],
    ["bigbench-mistake-logical-deduction.jsonl", "bigbench-mistake", 300, 300],
    ["math-shepherd.jsonl", "math-shepherd", 7, 7],
    ["math500.jsonl", "problems", 500, 0],
    ["qwen-math-samples.jsonl", "samples", 800, 0],
    ["tau-bench-airline.json", "trace", 200, 0],
    ["anthropic-messages.jsonl", "trace", 2, 0],
  ])(
    "%s imports as %s, and its stepmark export loses and adds nothing",
    async (name, format, records, annotations) => {
      const scene = await createScene({ protocol: format === "trace" ? "every-step" : "first-error" });
      expect(await scene.import(publicPath(name))).toMatchObject({
        format,
        records,
        annotations,
        skipped: 0,
      });
      const { imports: _, ...stored } = rowCounts(scene);
      expect(stored.samples).toBe(records);
      const exported = await stepmarkText(scene);
      // Not toBe, whose report of a difference would be megabytes long.
      expect((await stepmarkText(await copyOf(scene))) === exported).toBe(true);
      expect(await scene.import(scene.file(exported))).toMatchObject({ ...NOTHING, queued: 0 });
      expect(rowCounts(scene)).toEqual({ ...stored, imports: 2 });
    },
  );

  test.each(["prm800k-phase1-test.jsonl", "prm800k-phase2-sample.jsonl"])(
    "%s comes back byte for byte, and a second import adds nothing",
    async (name) => {
      const scene = await createScene();
      const { records } = await scene.import(publicPath(name));
      expect(await scene.import(publicPath(name))).toMatchObject({ ...NOTHING, duplicates: records });
      expect((await scene.exportText()).text).toBe(readFileSync(publicPath(name), "utf8"));
    },
  );

  test.each(["processbench-omnimath.json", "processbench-gsm8k.json"])(
    "%s comes back with equal values",
    async (name) => {
      const scene = await createScene();
      await scene.import(publicPath(name));
      expect(JSON.parse((await scene.exportText({ format: "processbench" })).text)).toEqual(
        readPublicJson(name),
      );
    },
  );
});
