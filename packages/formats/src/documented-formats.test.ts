import { expect, test } from "vitest";
import { LIMITS, READ_FORMATS, WRITERS } from "./index.ts";
import { describeBytes } from "./limits.ts";
import { COLUMN_ALIASES } from "./readers/column-mapping.ts";
import { DOCUMENT, examplesOf } from "./testing/examples.ts";
import { readAll, recordsOf, textsOf, writeAll } from "./testing/files.ts";

test.each(READ_FORMATS.map(({ name }) => name))("the examples of %s are detected and read", async (name) => {
  expect(examplesOf(name)).not.toEqual([]);
  for (const example of examplesOf(name)) {
    const { format, records, invalid } = await readAll(example);
    expect([format, invalid, records[0].problem]).toEqual([name, [], "What is 2^4?"]);
    expect(textsOf(records[0])?.at(-1) ?? null).toEqual(
      name === "problems" ? null : expect.stringContaining("That gives 8."),
    );
  }
});

test.each(["prm800k", "processbench", "trl"] as const)(
  "the example of %s is what an export holds",
  async (name) => {
    const [example] = examplesOf(name);
    expect(JSON.parse(writeAll(name, await recordsOf(example)))).toEqual(JSON.parse(example));
  },
);

test("the example of CSV is what an export holds", async () => {
  const written = writeAll("csv", await recordsOf(examplesOf("processbench")[0]));
  expect(written).toBe(`\uFEFF${examplesOf("csv")[0].replaceAll("\n", "\r\n")}`);
});

test("every written format has an example", () => {
  expect(Object.keys(WRITERS).filter((name) => examplesOf(name).length === 0)).toEqual([]);
});

test("the documented limits and column names are the real ones", () => {
  for (const [name, limit] of Object.entries(LIMITS)) {
    expect(DOCUMENT).toContain(
      `| ${name.endsWith("Bytes") ? describeBytes(limit) : limit.toLocaleString("en")} `,
    );
  }
  for (const name of Object.values(COLUMN_ALIASES).flat()) expect(DOCUMENT).toContain(`\`${name}\``);
});
