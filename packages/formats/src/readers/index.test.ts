import { UserError } from "@stepmark/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { READ_FORMATS, WRITERS } from "../index.ts";
import { exampleOf, examplesOf } from "../testing/examples.ts";
import { jsonLines, ratingsOf, readAll, recordsOf, writeAll } from "../testing/files.ts";
import { workbook } from "../testing/workbook.ts";

const first = (format) => [exampleOf(format)].flat()[0];

test.each([
  ["processbench", {}, [1, -1], "work"],
  ["processbench", { label: "0" }, [-1], "work"],
  ["processbench", { label: -1 }, [1, 1], "work"],
  ["bigbench-mistake", {}, [1, -1], "work"],
  ["bigbench-mistake", { mistake_index: null }, [1, 1], "work"],
  ["trl", { labels: "[False, True]" }, [-1, 1], "work"],
  ["math-shepherd", {}, [1, -1], "model"],
  [
    "math-shepherd",
    { input: "Где точки? Step 1: -1 ки\nStep 2: +2 ки", label: "Где точки? Step 1: -1 -\nStep 2: +2 +" },
    [-1, 1],
    "model",
  ],
])("%s with %j is rated %j", async (format, change, ratings, kind) => {
  const [record] = await recordsOf(jsonLines({ ...first(format), ...change }));
  expect([ratingsOf(record), record.annotations[0].kind]).toEqual([ratings, kind]);
});

test.each([
  ["processbench", { label: 2 }, "label"],
  ["processbench", { steps: ["a", null] }, "steps[1]"],
  ["bigbench-mistake", { mistake_index: undefined }, "mistake_index"],
  ["trl", { labels: [true] }, "labels"],
  ["trl", { labels: [true, 0.5] }, "labels[1]"],
  ["math-shepherd", { label: "Something else +" }, "label"],
])("%s with %j names the field", async (format, change, field) => {
  const { invalid } = await readAll(jsonLines(first(format), { ...first(format), ...change }));
  expect(invalid).toMatchObject([{ place: "line 2", field }]);
});

test("a format's keys may be spelled as a spreadsheet's headers", async () => {
  const content =
    "ID,Generator,Problem,Steps,Final Answer Correct,Label\npowers-3,small-model,What is 2^4?,\"['Multiply four twos.', 'That gives 8.']\",FALSE,1.0";
  expect(await recordsOf(content)).toEqual(await recordsOf(examplesOf("processbench")[0]));
});

test("an unknown format's name is answered with the known ones", async () => {
  await expect(readAll(jsonLines(first("trl")), { format: "tlr" })).rejects.toThrow("trl");
});

const EXAMPLES = READ_FORMATS.flatMap(({ name }) => examplesOf(name));

/** Whatever is read can be written in every format, and survives the stepmark format. */
async function expectRecordsOrLocatedErrors(content, options = {}) {
  const file = await readAll(content, options).catch((error) => {
    if (!(error instanceof UserError)) throw error;
  });
  for (const { place, cause } of file?.invalid ?? [])
    expect(`${place} ${cause}`).toMatch(/^(line|row|record) \d+.* \w+/);
  if (!file?.records.length) return;
  for (const format of Object.keys(WRITERS)) writeAll(format, file.records);
  const written = writeAll("stepmark", file.records);
  expect(writeAll("stepmark", await recordsOf(written))).toBe(written);
}

test("any bytes give records or a located error", async () => {
  const files = [
    ...EXAMPLES,
    workbook({
      A: [
        ["problem", "solution"],
        ["a", 1],
      ],
    }),
  ].map((example) => Buffer.from(example));
  const insertion = fc.oneof(
    fc.uint8Array({ maxLength: 4 }),
    fc.constantFrom(...'"\\{}[],;\n-', "null", "NaN"),
  );
  const damaged = fc
    .tuple(fc.constantFrom(...files), fc.nat(), fc.constantFrom(0, 1, 4, 30, 9999), insertion)
    .map(([file, at, cut, inserted]) =>
      Buffer.concat([
        file.subarray(0, at % file.length),
        Buffer.from(inserted),
        file.subarray((at % file.length) + cut),
      ]),
    );
  await fc.assert(
    fc.asyncProperty(
      fc.oneof({ arbitrary: damaged, weight: 9 }, fc.uint8Array({ size: "medium" })),
      (bytes) => expectRecordsOrLocatedErrors(bytes),
    ),
    { seed: 5, numRuns: 1500 },
  );
});

test("any value in any field, read as any format, gives records or a located error", async () => {
  const replace = (node, [choice, ...rest], value) => {
    if (choice === undefined || typeof node !== "object" || node === null) return value;
    const keys = Object.keys(node);
    const key = keys[choice % keys.length];
    return Object.assign(Array.isArray(node) ? [...node] : { ...node }, {
      [key]: replace(node[key], rest, value),
    });
  };
  const examples = EXAMPLES.filter((example) => /^[[{]/.test(example)).map(
    (example) =>
      [
        JSON.parse(/^\{.*\}\n\{/.test(example) ? `[${example.trim().replaceAll("\n", ",")}]` : example),
      ].flat()[0],
  );
  const format = fc.option(fc.constantFrom(...READ_FORMATS.map(({ name }) => name)), {
    nil: undefined,
    freq: 2,
  });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...examples),
      fc.array(fc.nat(), { minLength: 1, maxLength: 6 }),
      fc.jsonValue({ maxDepth: 2 }),
      format,
      (example, path, value, format) =>
        expectRecordsOrLocatedErrors(jsonLines(example, replace(example, path, value)), { format }),
    ),
    { seed: 6, numRuns: 1500 },
  );
});
