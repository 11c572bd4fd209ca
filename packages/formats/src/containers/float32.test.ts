import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, test } from "vitest";
import { recordsOf } from "../testing/files.ts";

test("a float32 is read as the decimal that it was written from, and a double as it is", async () => {
  const noisy = Math.fround(0.9);
  const optional = { repetition_type: "OPTIONAL" };
  const text = { ...optional, type: "BYTE_ARRAY", converted_type: "UTF8" };
  const row = {
    problem: "p",
    solution: "s",
    alone: 0.1234567,
    list: [0.9, null, 1e-7, 16777216],
    pair: { float: 0.3, double: noisy },
  };
  const file = parquetWriteBuffer({
    schema: [
      { name: "root", num_children: 5 },
      { name: "problem", ...text },
      { name: "solution", ...text },
      { name: "alone", ...optional, type: "FLOAT" },
      { name: "list", ...optional, converted_type: "LIST", num_children: 1 },
      { name: "list", repetition_type: "REPEATED", num_children: 1 },
      { name: "element", ...optional, type: "FLOAT" },
      { name: "pair", ...optional, num_children: 2 },
      { name: "float", ...optional, type: "FLOAT" },
      { name: "double", ...optional, type: "DOUBLE" },
    ],
    columnData: Object.entries(row).map(([name, value]) => ({ name, data: [value] })),
  });
  const [{ samples }] = await recordsOf(new Uint8Array(file));
  expect({ problem: "p", solution: "s", ...samples[0].metadata, ...samples[0].extra }).toEqual(row);
});
