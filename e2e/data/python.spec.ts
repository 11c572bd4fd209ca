import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { EXPORT_FORMATS } from "@stepmark/core";
import { dataUrl, png } from "../../apps/server/src/testing/pictures.ts";
import { expect, test } from "../support/fixtures.ts";
import { CLI } from "../support/installation.ts";
import { hasDatasets, python } from "../support/python.ts";

test.beforeEach(() => test.skip(!hasDatasets(), "It needs Python's datasets."));

const vote = (labeler, ratings, more = {}) => ({
  labeler,
  steps: ratings.map((rating) => ({ rating })),
  finish_reason: ratings.includes(-1) ? "found_error" : "solution",
  ...more,
});

/** Over 10 MiB in which nothing optional has a value, and then a solution in which much has. */
const LATE_VALUES = [
  ...Array.from({ length: 400 }, (_, index) => ({
    problem: `Task ${index}`,
    steps: [`Größe ${index}. `.repeat(2400), "Done."],
    annotations: [vote("a", [1, 1])],
  })),
  {
    id: "late",
    problem: "Which colour?",
    images: [{ url: dataUrl(png(3, 2, () => 0xff8000)) }],
    ground_truth_answer: "orange",
    steps: ["Look.", { text: "Blue.", alternatives: ["Orange."] }],
    answer: "blue",
    verifier_score: 0.25,
    metadata: { generator: "m-7b", level: 3 },
    annotations: [
      vote("a", [0, -1], { active_ms: 1200 }),
      vote("b", [1, 1]),
      vote("c", [1, -1], {
        steps: [
          { rating: 1, unsure: true },
          { rating: -1, comment: "No.", written: "Orange." },
        ],
      }),
    ],
  },
];

test("load_dataset gives every format's values, also where a field is first filled after 10 MiB", async ({
  idle,
}) => {
  await idle.import("p", LATE_VALUES);
  for (const format of EXPORT_FORMATS) {
    const flags = ["export", "--project", "p", "--format", format];
    await idle.cli(...flags, "--dataset", join(idle.folder, format));
    await idle.cli(...flags, "--out", join(idle.folder, `${format}.txt`));
    expect(statSync(join(idle.folder, `${format}.txt`)).size).toBeGreaterThan(10 * 1024 ** 2);
  }
  await idle.cli("export", "--project", "p", "--out", join(idle.folder, "alone.parquet"));

  const found = JSON.parse(await python(idle, [resolve("e2e/data/compare-datasets.py"), ...EXPORT_FORMATS]));
  const late = { generator: "m-7b", votes: 3, confidence: 2 / 3, pictures: [[3, 2, 255, 128, 0]] };
  expect(found).toEqual({
    ...Object.fromEntries(EXPORT_FORMATS.map((format) => [format, late])),
    alone: [[3, 2]],
  });
});

test("the manual's snippets run", async ({ stepmark }) => {
  await stepmark.import("algebra", LATE_VALUES);
  await stepmark.import("algebra", [{ problem: "New", steps: ["One."] }], "--as", "pool");
  const blocks = readFileSync("docs/python.md", "utf8").matchAll(/^```(sh|python)\n(.*?)^```/gms);
  const program = JSON.stringify([process.execPath, CLI]);
  const script = Array.from(blocks, ([, language, code]) =>
    language === "sh"
      ? `subprocess.run(${program} + ${JSON.stringify(code.trim().split(" ").slice(1))}, check=True)`
      : code,
  );
  const counts =
    'print("rows", len(data["train"]) + len(data["test"]), len(labels), len(records), labels[-1]["question"]["ground_truth_answer"])';
  const env = {
    STEPMARK_DATA: stepmark.data,
    STEPMARK_SERVER: stepmark.url,
    STEPMARK_TOKEN: (await stepmark.admin()).token,
  };
  const printed = await python(stepmark, ["-c", ["import subprocess", ...script, counts].join("\n")], env);
  expect(printed).toContain("Queued 1.\nrows 400 403 403 orange");
});
