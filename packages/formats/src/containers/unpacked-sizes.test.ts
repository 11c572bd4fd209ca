import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test, vi } from "vitest";
import { jsonLines, readAll } from "../testing/files.ts";
import { workbook } from "../testing/workbook.ts";

vi.mock("../limits.ts", async (original) => {
  const real = await original();
  return { ...real, LIMITS: { ...real.LIMITS, unpackedBytes: 2 * 1024 ** 2, inMemoryBytes: 1024 ** 2 / 2 } };
});

/** Rows of 128 KiB each, so that 4 pass the limit on memory and 16 the limit on the whole. */
const rows = (count) =>
  Array.from({ length: count }, (_, index) => ({
    problem: `${index}`.padEnd(128 * 1024, "x"),
    solution: "b",
  }));

function parquet(count, rowGroupSize, codec = "UNCOMPRESSED") {
  const columnData = ["problem", "solution"].map((name) => ({
    name,
    data: rows(count).map((row) => row[name]),
  }));
  return new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize, codec }));
}

function sheet(count) {
  const inline = (text) => ({ xml: `t="inlineStr"><is><t>${text}</t></is>` });
  return workbook({ A: [["problem", "solution"], ...rows(count).map((row) => [inline(row.problem), "b"])] });
}

test.each([
  ["a gzipped file", (count) => gzipSync(jsonLines(...rows(count))), 16, /^The file .* 2 MiB.*Split it/],
  ["a workbook's sheet", sheet, 16, /^The workbook .* 2 MiB.*CSV/],
  ["a Parquet file", (count) => parquet(count, 1), 16, /^The file .* 2 MiB.*Split it/],
  ["a Parquet row group", (count) => parquet(count, count), 4, /^A row group .* 0.5 MiB/],
  [
    "a compressed Parquet row group",
    (count) => parquet(count, count, "SNAPPY"),
    4,
    /^A row group .* 0.5 MiB/,
  ],
  ["a gzipped Parquet file", (count) => gzipSync(parquet(count, 1)), 4, /^The file .* 0.5 MiB.*Unpack it/],
])("%s is read under its limit, and refused over it", async (_, make, tooMany, message) => {
  expect((await readAll(make(tooMany - 1))).records).toHaveLength(tooMany - 1);
  await expect(readAll(make(tooMany))).rejects.toMatchObject({
    code: "unpacked-too-large",
    message: expect.stringMatching(message),
  });
});

test("a Parquet row group of many values that pack to almost nothing is refused", async () => {
  const columnData = ["problem", "solution"].map((name) => ({ name, data: Array(20_000).fill("a") }));
  const bytes = new Uint8Array(parquetWriteBuffer({ columnData, rowGroupSize: 20_000 }));
  expect(bytes.length).toBeLessThan(10_000);
  await expect(readAll(bytes)).rejects.toMatchObject({ code: "unpacked-too-large" });
});
