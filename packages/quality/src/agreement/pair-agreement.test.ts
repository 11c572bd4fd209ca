import { seededRandom, shuffled } from "@stepmark/core";
import { expect, test } from "vitest";
import { agreementReport } from "./agreement-report.ts";
import { labelsOf, repeated } from "./testing/annotations.ts";
import { kappaByDefinition } from "./testing/definitions.ts";
import { simulateSolutions } from "./testing/simulate-solutions.ts";

const sharedBy = (...labelers) => labelers.map((labeler) => ({ labeler, labels: labelsOf("+-") }));

test("kappa matches its definition, whichever of the two is listed first", () => {
  const random = seededRandom(1);
  const solutions = [...simulateSolutions(90, ["c", "a", "b"], random)].map((both) => shuffled(both, random));
  const { pairs } = agreementReport(solutions);
  expect(pairs.map(({ labelers }) => labelers.join("")).sort()).toEqual(["ab", "ac", "bc"]);
  for (const { labelers, solutions: count, kappa } of pairs) {
    const shared = solutions
      .map((both) => labelers.map((name) => both.find(({ labeler }) => labeler === name)?.labels.steps))
      .filter(([first, second]) => first && second);
    const ratings = shared.flatMap(([first, second]) =>
      first.slice(0, second.length).map(({ rating }, step) => [rating, second[step].rating]),
    );
    expect(count).toBe(shared.length);
    expect(kappa).toMatchObject({ value: expect.closeTo(kappaByDefinition(ratings), 9), n: ratings.length });
  }
});

test("a pair needs ten shared solutions", () => {
  const { pairs } = agreementReport([...repeated(9, sharedBy("a", "b", "c")), sharedBy("c", "a")]);
  expect(pairs).toMatchObject([{ labelers: ["a", "c"], solutions: 10 }]);
});

test("only the fifty pairs who share most are listed, busiest first", () => {
  const solutions = Array.from({ length: 60 }, (_, index) =>
    repeated(10 + index, sharedBy("hub", `p${index}`)),
  );
  const counts = agreementReport(solutions.flat()).pairs.map((pair) => pair.solutions);
  expect(counts).toEqual(Array.from({ length: 50 }, (_, index) => 69 - index));
});
