import { DEFAULT_SETTINGS } from "@stepmark/core";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { decideSolution } from "./decide-solution.ts";

function annotation(answer, index, held) {
  const firstError = typeof answer === "number" ? answer : null;
  const steps =
    firstError === null
      ? []
      : [0, 1, 2]
          .slice(0, firstError < 0 ? 3 : firstError + 1)
          .map((step) => ({ rating: step === firstError ? -1 : 1 }));
  const finishReason = firstError === null ? answer : firstError < 0 ? "solution" : "found_error";
  return { labeler: `person ${index}`, labels: { steps, finishReason }, firstError, held };
}

const situations = fc
  .record({
    answers: fc.array(fc.tuple(fc.constantFrom(-1, 0, 1, "give_up", "bad_problem"), fc.nat(4)), {
      maxLength: 6,
    }),
    overlap: fc.integer({ min: 1, max: 4 }),
    maxOverlap: fc.integer({ min: 1, max: 5 }),
    placement: fc.constantFrom("queue", "pool", "pilot"),
    draw: fc.constantFrom(0.05, 0.5),
    leases: fc.nat(2),
    answerIsWrong: fc.boolean(),
    others: fc.boolean(),
  })
  .map(({ answers, overlap, maxOverlap, others, ...rest }) => ({
    ...rest,
    protocol: "first-error",
    settings: { ...DEFAULT_SETTINGS, overlap, maxOverlap },
    work: answers.map(([answer, hold], index) => annotation(answer, index, hold === 0)),
    review: null,
    spotChecks: [],
    contested: false,
    someoneElseCan: () => others,
  }));

function always(holds) {
  fc.assert(
    fc.property(situations, (facts) => void holds(decideSolution(facts), facts)),
    { seed: 4, numRuns: 3000 },
  );
}

const verdicts = ({ work }) => work.filter(({ firstError }) => firstError !== null);

describe("whatever has happened to a solution", () => {
  it("something moves it on: an annotator, a lease, the admin or a reviewer", () => {
    always(({ state, open, reviewReason, consensus }, facts) => {
      const wayOn = {
        queued: open || facts.leases > 0,
        disputed: open || facts.leases > 0,
        held: verdicts(facts).some(({ held }) => held),
        review: reviewReason !== null,
        done: consensus !== null && reviewReason === null,
        pool: facts.placement === "pool",
      };
      expect(wayOn[state], state).toBe(true);
    });
  });

  it("it is never offered past the overlap and its audit, or for a tie-break past maxOverlap", () => {
    always(({ open, nextBreaksTie }, facts) => {
      if (!open) return;
      const { settings, placement, draw, leases } = facts;
      const planned = { pool: 0, pilot: 2, queue: settings.overlap + Number(draw < 0.1) }[placement];
      expect(verdicts(facts).length + leases).toBeLessThan(nextBreaksTie ? settings.maxOverlap : planned);
    });
  });

  it("held work has no say in whether it is done, or in its verdict", () => {
    always(({ state, consensus }, facts) => {
      const without = decideSolution({ ...facts, work: facts.work.filter(({ held }) => !held) });
      expect([state === "done", consensus]).toEqual([without.state === "done", without.consensus]);
    });
  });
});

describe("the settings", () => {
  const stateOf = (answers, settings, more) =>
    decideSolution({
      protocol: "first-error",
      settings: { ...DEFAULT_SETTINGS, ...settings },
      placement: "queue",
      draw: 0.5,
      answerIsWrong: false,
      work: answers.map((answer, index) => annotation(answer, index, false)),
      review: null,
      spotChecks: [],
      contested: false,
      leases: 0,
      someoneElseCan: () => true,
      ...more,
    }).state;

  it("say how large a majority settles a solution", () => {
    const at = (share) => stateOf([1, 1, 0], { overlap: 3, maxOverlap: 4, "agreement.solution": share });
    expect([at(0.66), at(0.67)]).toEqual(["done", "disputed"]);
  });

  it('say whether a sole "no error" on a wrong answer gets a second look', () => {
    const at = (secondLook) => stateOf([-1], { secondLook }, { answerIsWrong: true });
    expect([at(true), at(false)]).toEqual(["disputed", "done"]);
  });
});
