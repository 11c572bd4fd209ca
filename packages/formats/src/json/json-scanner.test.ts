import fc from "fast-check";
import { expect, test } from "vitest";
import { JsonScanner } from "./json-scanner.ts";

test("the end of a value is found however the text is divided", () => {
  const awkward = fc.string({ unit: fc.constantFrom(...'"\\{}[]a') });
  fc.assert(
    fc.property(fc.array(fc.dictionary(awkward, awkward)), fc.integer({ min: 1, max: 9 }), (value, size) => {
      const json = JSON.stringify(value);
      const text = `${json}{"next": 1}`;
      const scanner = new JsonScanner();
      let start = 0;
      let end = scanner.scan(text.slice(0, size), 0);
      while (end < 0 && start < text.length) {
        start += size;
        end = scanner.scan(text.slice(start, start + size), 0);
      }
      expect(start + end).toBe(json.length);
    }),
    { seed: 7, numRuns: 500 },
  );
});
