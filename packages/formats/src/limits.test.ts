import { expect, test } from "vitest";
import { LIMITS, openFile } from "./index.ts";
import { jsonLines, readAll } from "./testing/files.ts";
import { workbook } from "./testing/workbook.ts";

/** A 5 GiB file that is `start` and then `filler` over and over. */
function hugeFile(start, filler) {
  const file = {
    size: 5 * 1024 ** 3,
    furthest: 0,
    async read(position, length) {
      file.furthest = Math.max(file.furthest, position + length);
      const shift = (((position - start.length) % filler.length) + filler.length) % filler.length;
      const bytes = Buffer.alloc(length, filler.slice(shift) + filler.slice(0, shift));
      bytes.write(start.slice(position));
      return bytes;
    },
  };
  return file;
}

test.each([
  ["a line", '{"problem": "'],
  ["an array's element", '[{"problem": "'],
  ["a cell", 'problem,solution\na,"'],
])("%s that never ends is refused without reading on", async (_, start) => {
  const file = hugeFile(start, "x");
  await expect(openFile(file, {})).rejects.toMatchObject({ code: "record-too-large" });
  expect(file.furthest).toBeLessThan(LIMITS.recordCharacters * 1.1);
});

test.each([
  ["JSON Lines", "", '{"problem": "a", "steps": ["b"]}\n'],
  ["an array", "[", '{"problem": "a", "steps": ["b"]},'],
  ["CSV", "problem,solution\n", "a,b\n"],
])("the first records of %s come before the rest is read", async (_, start, filler) => {
  const file = hugeFile(start, filler);
  const first = await (await openFile(file, {})).items[Symbol.asyncIterator]().next();
  expect(first.value.record.problem).toBe("a");
  expect(file.furthest).toBeLessThan(2 * 1024 ** 2);
});

const GOOD = { problem: "a", steps: ["b"] };
const nested = (depth) =>
  `{"problem": "a", "steps": ["b"], "deep": ${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}\n`;

test("a line past a limit is invalid, and one at the limit is read", async () => {
  const withSteps = (count) => jsonLines({ problem: "a", steps: Array(count).fill("b") });
  const { records, invalid } = await readAll(
    withSteps(LIMITS.stepsPerSolution) +
      withSteps(LIMITS.stepsPerSolution + 1) +
      nested(LIMITS.nesting) +
      nested(LIMITS.nesting + 1) +
      nested(100_000) +
      jsonLines({ ...GOOD, problem: "x".repeat(LIMITS.recordCharacters) }, GOOD),
  );
  expect(invalid.map(({ place }) => place)).toEqual(["line 2", "line 4", "line 5", "line 6"]);
  for (const { cause } of invalid) expect(cause).toContain("limit");
  expect(records).toHaveLength(3);
});

test.each([
  ["steps", { question: "a", response: "b\n".repeat(LIMITS.stepsPerSolution + 1) }],
  ["samples", { question: "a", response: Array(LIMITS.samplesPerLine + 1).fill("b") }],
])("a response with too many %s is invalid", async (what, row) => {
  expect((await readAll(jsonLines(row))).invalid).toEqual([
    { place: "line 1", field: "response", cause: expect.stringContaining(`10,000 ${what}`) },
  ]);
});

test.each([
  [LIMITS.inMemoryBytes + 1, "unpacked-too-large"],
  [10, "damaged-file"],
])("a workbook whose texts claim to unpack to %i bytes is refused", async (size, code) => {
  const bytes = Buffer.from(
    workbook({
      A: [
        ["problem", "solution"],
        ["a", "b"],
      ],
    }),
  );
  // In a zip file's directory, the unpacked size stands 22 bytes before the name.
  bytes.writeUInt32LE(size, bytes.lastIndexOf("xl/sharedStrings.xml") - 22);
  await expect(readAll(bytes)).rejects.toMatchObject({ code });
});
