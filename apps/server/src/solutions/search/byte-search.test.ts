import { seededRandom } from "@stepmark/core";
import { expect, test } from "vitest";
import { byteSearch } from "./byte-search.ts";

test("a search by pieces finds what a search of the text as a string does", () => {
  const random = seededRandom(5);
  // Of few letters, so that many a text holds every piece and not the whole.
  const text = (length) => Array.from({ length }, () => "aaabbc"[Math.floor(random() * 6)]).join("");
  const texts = [...Array.from({ length: 60 }, () => text(3000)), "", "a"];
  const outcomes = new Set();
  for (let length = 1; length <= 24; length++) {
    for (const needle of [text(length), texts[40].slice(0, length), texts[50].slice(-length)]) {
      const holds = byteSearch(Buffer.from(needle));
      const expected = texts.map((each) => each.includes(needle));
      expect(texts.map((each) => holds(Buffer.from(each)))).toEqual(expected);
      outcomes.add(expected.filter(Boolean).length);
    }
  }
  expect(outcomes.size).toBeGreaterThan(15);
});
