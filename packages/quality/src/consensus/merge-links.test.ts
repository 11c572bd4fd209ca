import { faultOfLinks, firstErrorOf } from "@stepmark/core";
import fc from "fast-check";
import { expect, test } from "vitest";
import { findConsensus } from "./find-consensus.ts";

/** "+" is positive, "0" neutral, "N" a new error, "F1" follows from step 1, "C1" corrects it, "-" has no link. */
function vote(text) {
  const steps = text.split(" ").map(
    ([kind, to]) =>
      ({
        "+": { rating: 1 },
        0: { rating: 0 },
        "-": { rating: -1 },
        N: { rating: -1, followsFrom: -1 },
        F: { rating: -1, followsFrom: Number(to) },
        C: { rating: 1, corrects: Number(to) },
      })[kind],
  );
  const labels = {
    steps,
    finishReason: steps.some(({ rating }) => rating === -1) ? "found_error" : "solution",
  };
  return { labeler: text, labels, firstError: firstErrorOf(labels) };
}
const merged = (texts, review, weighed) =>
  findConsensus("every-step", texts.map(vote), review ? vote(review) : null, 0.6, weighed)?.labels.steps;

test.each([
  ["the majority's links stand", ["N F0 C0", "N F0 C0", "N N +"], "N F0 C0"],
  ["an even split is left out", ["N F0 C0", "N N +"], "N - +"],
  ["people who differ on where still agree that it was corrected", ["N C0 +", "N + C0"], "N C0 +"],
  ["or on which of its steps", ["N F0 C0", "N F0 C1"], "N F0 C0"],
  ["a link passes through a step that was outvoted", ["N F0 F1", "N + F0", "N + N"], "N + F0"],
  ["a link to an outvoted error lapses", ["N F0 C0", "+ N +", "+ N +"], "+ N +"],
  ["labels made without links have no say", ["- - +", "- - +", "N F0 C0"], "N F0 C0"],
])("%s", (_, texts, expected) => {
  expect(merged(texts)).toEqual(vote(expected).labels.steps);
});

test("a reviewer's links stand against the annotators'", () => {
  expect(merged(["N F0 0", "N F0 0"], "N N C1")).toEqual(vote("N N C1").labels.steps);
});

test("under weights, the links are of those who called the step wrong, however few", () => {
  expect(merged(["N F0 C0", "+ + +", "+ + +"], null, [0, 1])).toEqual(vote("N F0 C0").labels.steps);
});

test("every link of a consensus leads to an earlier negative step", () => {
  const person = fc
    .array(fc.tuple(fc.constantFrom(..."+0NFC"), fc.nat(5)), { minLength: 6, maxLength: 6 })
    .map((picks) =>
      picks
        .map(([kind, to], index) => {
          if (!"FC".includes(kind)) return kind;
          return to < index && "NF".includes(picks[to][0]) ? kind + to : { F: "N", C: "+" }[kind];
        })
        .join(" "),
    );
  fc.assert(
    fc.property(
      fc.array(person, { minLength: 2, maxLength: 4 }),
      fc.option(person),
      fc.subarray([0, 1, 2, 3, 4, 5]),
      (texts, review, weighed) => {
        const steps = merged(texts, review, weighed);
        expect(steps.flatMap((_, index) => faultOfLinks(steps, index) ?? [])).toEqual([]);
      },
    ),
    { seed: 22, numRuns: 300 },
  );
});
