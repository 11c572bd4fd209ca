import { EXPORT_FORMATS } from "@stepmark/core";
import { parquetMetadata, parquetReadObjects } from "hyparquet";
import { expect, test } from "vitest";
import { createParquetWriter } from "../index.ts";
import { LINE_KEYS, SAMPLE_KEYS, STEP_KEYS } from "../stepmark/keys.ts";
import { EVERY_FIELD } from "../testing/every-field.ts";
import { examplesOf } from "../testing/examples.ts";
import { jsonLines, readAll, recordsOf, writeAll } from "../testing/files.ts";
import { DATASET_FORMATS } from "./dataset-formats.ts";

function parquetOf(format, records) {
  const writer = createParquetWriter(format, { neutral: "positive", alternatives: false });
  const pieces = records.flatMap((record) =>
    writer.add(record) && writer.isFull() ? [writer.take(false)] : [],
  );
  return new Uint8Array(Buffer.concat([...pieces, writer.take(true)]));
}
const rowsOf = (bytes) => parquetReadObjects({ file: bytes.buffer, utf8: false });

test("every key of the stepmark format has a column", () => {
  const { columns } = DATASET_FORMATS.stepmark;
  expect(Object.keys(columns).sort()).toEqual([...LINE_KEYS, "images"].sort());
  expect(Object.keys(columns.other_samples[0]).sort()).toEqual([...SAMPLE_KEYS].sort());
  expect(Object.keys(columns.steps[0]).sort()).toEqual([...STEP_KEYS].sort());
});

test("only values of no fixed shape are JSON text", () => {
  const names = JSON.stringify(DATASET_FORMATS).match(/[\w.]+(?=":\[?"json")/g);
  expect([...new Set(names)].sort()).toEqual(["metadata", "rubric", "source", "tools"]);
});

test.each(EXPORT_FORMATS)("every field that %s writes fits its columns", async (format) => {
  const rows = await rowsOf(parquetOf(format, [EVERY_FIELD]));
  expect(rows[0]).toMatchObject({ sample_id: "s", generator: "g", votes: 3n, confidence: 0.75 });
  expect(rows.map((row) => row.other_keys ?? null)).toEqual(rows.map(() => null));
  expect(rows.flatMap((row) => row.images).map(({ bytes }) => Buffer.from(bytes).toString("hex"))).toContain(
    "89504e47",
  );
});

test.each(EXPORT_FORMATS.filter((format) => format !== "csv"))(
  "%s reads back from Parquet as from text",
  async (format) => {
    const records = [
      ...(await recordsOf(examplesOf("prm800k")[0])),
      ...(await recordsOf(examplesOf("messages")[0])),
    ];
    const [fromText, fromParquet] = [
      await readAll(writeAll(format, records)),
      await readAll(parquetOf(format, records)),
    ];
    expect([fromParquet.format, fromParquet.invalid, fromParquet.warnings()]).toEqual([format, [], []]);
    expect(fromParquet.records).toEqual(fromText.records);
  },
);

test.each(["stepmark", "messages"])("%s reads back with each picture in its place", async (format) => {
  expect(await recordsOf(parquetOf(format, [EVERY_FIELD]))).toEqual(
    await recordsOf(writeAll(format, [EVERY_FIELD])),
  );
});

test("what fits no column comes back, and an address is never offered as a picture", async () => {
  const line = {
    problem: "p",
    images: [{ url: "https://example.org/a.png" }],
    steps: ["half \ud83d", { text: "b", seen: [1, { deep: null }] }],
    votes: "mine",
    ["__proto__"]: { a: 1 },
    is_correct: null,
    annotations: [],
  };
  const records = await recordsOf(jsonLines(line));
  const file = parquetOf("stepmark", records);
  expect(await rowsOf(file)).toMatchObject([
    { images: [], votes: 0n, steps: [{ text: "half \ufffd" }, { text: "b" }] },
  ]);
  expect(await recordsOf(file)).toEqual(records);
});

test("a long export is cut into row groups, and an empty one has its columns", async () => {
  const [record] = await recordsOf(jsonLines({ problem: "p", steps: ["x".repeat(1024 ** 2)] }));
  const { row_groups: groups } = parquetMetadata(parquetOf("stepmark", Array(9).fill(record)).buffer);
  expect(groups.map((group) => Number(group.num_rows))).toEqual([4, 4, 1]);
  expect(parquetMetadata(parquetOf("trl", []).buffer).schema[1].name).toBe("prompt");
});
