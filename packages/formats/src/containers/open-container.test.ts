import { gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test } from "vitest";
import { jsonLines, readAll, recordsOf } from "../testing/files.ts";
import { workbook } from "../testing/workbook.ts";

const ROWS = [
  {
    question: "A café asks €2; “two” cost?",
    response: 'Double it, "twice".\n\nSo 2.5.',
    target: 2.5,
    correct: false,
  },
  { question: "1 < x & x = 2?", response: "Yes.", target: -3, correct: true },
];
const COLUMNS = Object.keys(ROWS[0]);
const CLEAN = jsonLines(...ROWS);
const quoted = (cell) => (typeof cell === "string" ? `"${cell.replaceAll('"', '""')}"` : cell);
const table = (separator, header = COLUMNS) =>
  [header, ...ROWS.map((row) => Object.values(row).map(quoted))]
    .map((cells) => `${cells.join(separator)}\n`)
    .join("");
const windows1252 = (text) =>
  Buffer.from(text.replaceAll("€", "\x80").replaceAll("“", "\x93").replaceAll("”", "\x94"), "latin1");
const byColumn = (serialise) =>
  Object.fromEntries(COLUMNS.map((name) => [name, serialise(ROWS.map((row) => row[name]))]));
const XLSX = workbook({
  Notes: [["Read me"]],
  Data: [["March batch"], [], COLUMNS, ...ROWS.map(Object.values)],
});
const PARQUET = new Uint8Array(
  parquetWriteBuffer({
    columnData: COLUMNS.map((name) => ({ name, data: ROWS.map((row) => row[name]) })),
    rowGroupSize: 1,
  }),
);

test.each([
  ["a byte order mark", `\uFEFF${CLEAN}`, "JSON Lines"],
  ["two marked files joined", ROWS.map((row) => `\uFEFF${jsonLines(row)}`).join(""), "JSON Lines"],
  ["CRLF and blank lines", `\r\n${CLEAN.replaceAll("\n", "\r\n \r\n")}`, "JSON Lines"],
  ["CR alone", CLEAN.replaceAll("\n", "\r"), "JSON Lines"],
  ["no final newline", CLEAN.trim(), "JSON Lines"],
  ["UTF-16", Buffer.from(`\uFEFF${CLEAN}`, "utf16le"), "JSON Lines, UTF-16"],
  ["big-endian UTF-16 without a mark", Buffer.from(CLEAN, "utf16le").swap16(), "JSON Lines, UTF-16"],
  ["gzip", gzipSync(CLEAN), "JSON Lines, gzipped"],
  ["an array", JSON.stringify(ROWS), "JSON array"],
  ["an indented array", JSON.stringify(ROWS, null, 2), "JSON array"],
  ["indented objects", ROWS.map((row) => JSON.stringify(row, null, 4)).join(""), "JSON objects back to back"],
  ["objects on one line", CLEAN.replaceAll("\n", ""), "JSON objects back to back"],
  ["a wrapper", JSON.stringify({ version: "1", data: ROWS }), "One JSON object"],
  ["pandas' columns", JSON.stringify(byColumn((cells) => ({ ...cells }))), "One JSON object"],
  ["pandas' index", JSON.stringify({ ...ROWS }), "One JSON object"],
  [
    "pandas' split",
    JSON.stringify({ columns: COLUMNS, index: [0, 1], data: ROWS.map(Object.values) }),
    "One JSON object",
  ],
  ["CSV", table(","), "CSV"],
  ["CSV with CRLF", table(",").replaceAll("\n", "\r\n"), "CSV"],
  ["CSV with spaces after commas", table(", "), "CSV"],
  [
    "a title, blank rows and a repeated header",
    `March batch, final\n\n${table(",")},,,\n${COLUMNS}\n`,
    "CSV",
  ],
  ["headers in another case", table(",", ["Question ", "RESPONSE", "Target", " Is Correct"]), "CSV"],
  ["TSV", table("\t"), "TSV"],
  ["a German CSV", windows1252(table(";").replace(";2.5;", ";2,5;")), "CSV, semicolons, Windows-1252"],
  ["a workbook", XLSX, "Excel workbook"],
  ["a gzipped workbook", gzipSync(XLSX), "Excel workbook, gzipped"],
  ["Parquet", PARQUET, "Parquet"],
  ["gzipped Parquet", gzipSync(PARQUET), "Parquet, gzipped"],
])("%s gives the same records as a clean file", async (_, content, container) => {
  const file = await readAll(content);
  expect([file.container, file.invalid, file.progress()]).toEqual([container, [], 1]);
  expect(file.records).toEqual(await recordsOf(CLEAN));
  expect(file.records[0]).toMatchObject({ problem: ROWS[0].question, expectedAnswer: "2.5" });
});

test.each([
  ["nothing", "", "empty-file", "empty"],
  ["white space", "\uFEFF \n", "empty-file", "empty"],
  ["an empty array", "[ ]", "empty-file", "no records"],
  ["a header alone", "question,response\n", "empty-file", "no records"],
  [
    "a Git LFS pointer",
    "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n",
    "git-lfs-pointer",
    "git lfs pull",
  ],
  ["half a line", CLEAN.slice(0, 30), "cut-off", "line 1"],
  ["half an array", JSON.stringify(ROWS, null, 2).slice(0, -20), "cut-off", "line 8 (record 2)"],
  ["an array that never closes", JSON.stringify(ROWS).slice(0, -1), "cut-off", "after record 2"],
  ["half a quoted cell", table(",").slice(0, 80), "cut-off", "row 2"],
  ["half a gzip file", gzipSync(CLEAN).subarray(0, 60), "cut-off", "gzip"],
  ["half a workbook", XLSX.subarray(0, 400), "cut-off", "workbook"],
  ["half a Parquet file", PARQUET.subarray(0, 200), "cut-off", "Parquet"],
  ["mixed encodings", Buffer.concat([Buffer.from(CLEAN), windows1252(CLEAN)]), "bad-encoding", "Line 3"],
  ["a fenced array", `\`\`\`json\n${JSON.stringify(ROWS, null, 2)}`, "invalid-json", "Line 1"],
  ["a web page", "<!DOCTYPE html><html>", "unsupported-file", "web page"],
  ["a zip archive", zipSync({ "a.jsonl": Buffer.from(CLEAN) }), "unsupported-file", "zip archive"],
  ["prose", "Dear colleague\nthe data follows", "unsupported-file", "neither JSON nor a table"],
  ["two columns of one name", "question,response,Response\na,b,c", "ambiguous-columns", '"Response"'],
])("%s is refused with its own message", async (_, content, code, words) => {
  await expect(readAll(content)).rejects.toMatchObject({ code, message: expect.stringContaining(words) });
});

describe("a bad record is one invalid item, and reading goes on", () => {
  test.each([
    ["a broken first line", `{"question": "a\n${CLEAN}`, "line 1", "not valid JSON"],
    ["a line that is no object", `${CLEAN}\n7\n`, "line 4", "not a JSON object"],
    ["a cut-off last line", `${CLEAN}{"question": "a`, "line 3", "cut off"],
    [
      "a null in an array",
      JSON.stringify([ROWS[0], null, ROWS[1]], null, 1),
      "line 8 (record 2)",
      "not a JSON object",
    ],
    ["an unquoted comma", `${table(",")}a,b,c,1,true\n`, "row 4", "has 5 cells where the header has 4"],
    ["a short row", `${table(",")}a,b`, "row 4", "cut off"],
    [
      "a spreadsheet's error",
      workbook({ A: [COLUMNS, ["a", { xml: 't="e"><v>#NAME?</v>' }], ...ROWS.map(Object.values)] }),
      "row 2",
      "#NAME?",
    ],
  ])("%s", async (_, content, place, words) => {
    const { items, records, invalid } = await readAll(content);
    expect(invalid).toEqual([{ place, field: null, cause: expect.stringContaining(words) }]);
    expect([records.length, items.map((item) => item.position)]).toEqual([2, [0, 1, 2]]);
  });
});

test("characters and escapes survive wherever a chunk ends", async () => {
  const rows = Array.from({ length: 9 }, (_, index) => ({
    question: `${"x".repeat(index)}${'😀\\"é]'.repeat(25_000)}`,
    response: "a",
  }));
  for (const content of [
    jsonLines(...rows),
    JSON.stringify(rows),
    Buffer.from(`\uFEFF${jsonLines(...rows)}`, "utf16le"),
  ]) {
    expect(
      (await recordsOf(content)).map((record, index) => record.problem === rows[index].question),
    ).toEqual(Array(9).fill(true));
  }
});

test("Windows-1252 is noticed however late its first letter comes", async () => {
  const file = await readAll(
    windows1252(jsonLines({ question: "x".repeat(900_000), response: "a" }, ROWS[0])),
  );
  expect([file.records[1].problem, file.notes]).toEqual([
    ROWS[0].question,
    [expect.stringContaining("Windows-1252")],
  ]);
});

test("a number that may have thousands or decimals is kept as written, with a note", async () => {
  const { records, notes } = await readAll("question;response;target\na;b;1,250\nc;d;1.250\ne;f;0,5\n");
  expect(records.map((record) => record.expectedAnswer)).toEqual(["1,250", "1.250", "0.5"]);
  expect(notes).toEqual([
    expect.stringContaining('Row 2 has "1,250"'),
    expect.stringContaining('"0,5" in row 4'),
  ]);
});

test("a workbook's numbers read as they are shown, and a date is pointed out", async () => {
  const targets = [
    0.1 + 0.2,
    { xml: 's="2"><v>0.07</v>' },
    { xml: 's="1"><v>45293</v>' },
    { xml: 't="inlineStr"><is><t>x</t></is>' },
  ];
  const { records, notes } = await readAll(
    workbook({ A: [COLUMNS, ...targets.map((target) => ["a", "b", target])] }),
  );
  expect(records.map((record) => record.expectedAnswer)).toEqual(["0.3", "7%", "2024-01-02", "x"]);
  expect(notes).toEqual([expect.stringContaining("Row 4 holds the date")]);
});

test("NaN is a missing value, and a long integer keeps its digits", async () => {
  const records = await recordsOf(
    '{"question": "NaN?", "response": "a", "target": NaN}\n{"question": "b", "response": "a", "target": 12345678901234567891}',
  );
  expect(records.map((record) => [record.problem, record.expectedAnswer])).toEqual([
    ["NaN?", null],
    ["b", "12345678901234567891"],
  ]);
});

test("a value that is also a column's name does not make its row the header", async () => {
  const file = await readAll(",Aufgabe,Weg,Urteil\n0,a,b,correct\n", {
    fields: { problem: "Aufgabe", solution: "Weg" },
  });
  expect(file.records).toHaveLength(1);
  await expect(readAll(",Aufgabe,Weg,Urteil\n0,a,b,correct\n")).rejects.toThrow('"Aufgabe", "Weg", "Urteil"');
});

test("a cell that says NaN is empty, with a note", async () => {
  const { records, notes } = await readAll("question,response,target\na,b,nan\n");
  expect([records[0].expectedAnswer, notes]).toEqual([null, [expect.stringContaining("row 2")]]);
});
