import fc from "fast-check";
import { expect, it } from "vitest";
import { selectConvincing } from "./select-convincing.ts";

const rows = [true, false, null, false, true, false].map((isCorrect, id) => ({ id, isCorrect, score: -id }));

it.each([
  [{ count: 3 }, [1, 3, 0]],
  [{ count: 2, wrongShare: 1 }, [1, 3]],
  [{ count: 3, wrongShare: 0 }, [0, 1, 2]],
  [{ count: 5 }, [1, 3, 5, 0, 2]],
  [{ count: 5, wrongShare: 1 }, [1, 3, 5]],
  [{ count: 99 }, [1, 3, 5, 0, 2, 4]],
])("with %j selects %j", (options, ids) => {
  expect(selectConvincing(rows.values(), options).map(({ id }) => id)).toEqual(ids);
});

it("agrees with sorting everything, whatever the order and the ties", () => {
  const row = fc.record({
    id: fc.nat(999),
    score: fc.constantFrom(-Infinity, -2, -1, 0),
    isCorrect: fc.constantFrom(true, false, null),
  });
  fc.assert(
    fc.property(
      fc.uniqueArray(row, { selector: ({ id }) => id, maxLength: 40, size: "max" }),
      fc.integer({ min: 1, max: 15 }),
      (pool, count) => {
        const sorted = pool.toSorted((a, b) => b.score - a.score || a.id - b.id);
        const wrong = sorted.filter(({ isCorrect }) => isCorrect === false).slice(0, Math.round(count * 0.8));
        const rest = sorted.filter((item) => !wrong.includes(item)).slice(0, count - wrong.length);
        expect(selectConvincing(pool, { count })).toEqual([...wrong, ...rest]);
      },
    ),
    { seed: 1 },
  );
});

it("refuses a bad count or share", () => {
  expect(() => selectConvincing(rows, { count: 1.5 })).toThrow("The count is 1.5");
  expect(() => selectConvincing(rows, { count: 1, wrongShare: 80 })).toThrow("from 0 to 1");
});
