import { CONSENSUS_LABELER, firstErrorOf } from "@stepmark/core";
import { describe, expect, it } from "vitest";
import { findConsensus } from "./find-consensus.ts";

/** A vote from ratings, or from whole step labels. */
function vote(labeler, ...given) {
  const steps = given.map((step) => (typeof step === "object" ? step : { rating: step }));
  const labels = {
    steps,
    finishReason: steps.some(({ rating }) => rating === -1) ? "found_error" : "solution",
  };
  return { labeler, labels, firstError: firstErrorOf(labels) };
}

const ratingsOf = (consensus) => consensus?.labels.steps.map(({ rating }) => rating);
const settle = (votes, share = 0.66, protocol = "first-error") => findConsensus(protocol, votes, null, share);

describe("the consensus", () => {
  it("of one annotator is their labels, under their name", () => {
    const only = vote("a", 0, { rating: -1, comment: "why" });
    expect(settle([only])).toMatchObject({ labeler: "a", labels: only.labels, decidedBy: "annotator" });
  });

  it("needs the share asked for: two of three reach 0.66, and three of five do not", () => {
    const votes = (...firstErrors) => firstErrors.map((at, index) => vote(index, ...Array(at).fill(1), -1));
    expect(settle(votes(1, 1, 0))).toMatchObject({
      firstError: 1,
      labeler: CONSENSUS_LABELER,
      votes: [
        { firstError: 1, count: 2 },
        { firstError: 0, count: 1 },
      ],
    });
    expect(settle(votes(1, 1, 1, 0, 2))).toBeNull();
    expect(settle(votes(1, 1, 1, 0, 2), 0.6).firstError).toBe(1);
  });

  it("under every-step takes an unrated step as no vote on it", () => {
    const unrated = { rating: null };
    const votes = [vote("a", 1, 1, unrated), vote("b", 1, unrated, unrated), vote("c", 1)];
    expect(ratingsOf(settle(votes, 0.66, "every-step"))).toEqual([1, 1, null]);
    expect(settle(votes, 0.66, "every-step").firstError).toBe(-1);
  });

  it("is never a tie, however low the share", () => {
    expect(settle([vote("a", -1), vote("b", 1, -1)], 0)).toBeNull();
    expect(settle([vote("a", -1, 1), vote("b", -1, -1)], 0, "every-step")).toBeNull();
  });

  it("rates each earlier step by those who passed it, with a tie going to neutral", () => {
    expect(ratingsOf(settle([vote("a", 1, 1, 1, -1), vote("b", 0, 1, 0, -1), vote("c", 1, -1)]))).toEqual([
      1, 1, 0, -1,
    ]);
  });

  it("rates nothing after its first error, though someone went on", () => {
    expect(ratingsOf(settle([vote("a", 1, -1), vote("b", 1, -1), vote("c", 1, 1, 1, 1)]))).toEqual([1, -1]);
  });

  it("is the reviewer's, against any majority", () => {
    const consensus = findConsensus("first-error", [vote("a", -1), vote("b", -1)], vote("r", 0, 1), 0.66);
    expect([
      consensus.firstError,
      consensus.labeler,
      consensus.labels.finishReason,
      ratingsOf(consensus),
    ]).toEqual([-1, "r", "solution", [0, 1]]);
  });

  it("takes an error's details from those who found it, and drops what they tie on", () => {
    const error = (severity, issues, validity, x, y) => ({
      rating: -1,
      severity,
      issues,
      rubric: { validity, utility: false },
      alternatives: [
        { text: "x", rating: x },
        { text: "y", rating: y },
      ],
    });
    const votes = [
      vote("a", error("minor", ["logic", "misread"], true, 1, -1)),
      vote("b", error("major", ["logic"], false, 0, 1)),
      vote("c", { rating: 1, rubric: { utility: true } }),
    ];
    expect(settle(votes, 0.66, "every-step").labels.steps).toEqual([
      {
        rating: -1,
        issues: ["logic"],
        rubric: { utility: false },
        alternatives: [
          { text: "x", rating: 0 },
          { text: "y", rating: null },
        ],
      },
    ]);
  });
});
