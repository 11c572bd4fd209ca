import { expect, test } from "vitest";
import { readableJson } from "./readable-json.ts";

test("objects and arrays become an indented outline", () => {
  const source =
    '{"guest":"Zo\\u00eb, Ng","nights":[{"room":4,"cot":false},{"room":null}],"notes":[],"code":"a:\\n  b"}';
  expect(readableJson(source).split("\n")).toEqual([
    "guest: Zoë, Ng",
    "nights:",
    "  - room: 4",
    "    cot: false",
    "  - room: null",
    "notes: []",
    "code:",
    "  a:",
    "    b",
  ]);
});

test("numbers keep their spelling, and a repeated key is shown twice", () => {
  expect(readableJson('{"n": 1.0, "n": 12345678901234567890}')).toBe("n: 1.0\nn: 12345678901234567890");
});

test.each(['"5"', '"true"', '""', '" a"', '"{}"', '"[1]"', '"a\\u0000"'])(
  "the string %s keeps its quotes",
  (string) => expect(readableJson(`{"k": ${string}}`)).toBe(`k: ${string}`),
);

test.each(['{"cut": "sho', "Error: no such guest", "255.0", "", `${"[".repeat(99)}${"]".repeat(99)}`])(
  "text that cannot be read as an outline is left as it is: %s",
  (source) => expect(readableJson(source)).toBe(source),
);
