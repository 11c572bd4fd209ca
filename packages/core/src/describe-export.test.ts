import { expect, it } from "vitest";
import { describeExport } from "./describe-export.ts";

const summary = {
  format: "trl",
  training: true,
  records: 1200,
  passedOver: { filtered: 0 },
  uncounted: { leftOut: { held: 0 } },
};

it("calls the format by its title, and lists only the reasons that left something out", () => {
  expect(describeExport({ ...summary, leftOut: { gold: 0, unfinished: 3, held: 0, unresolved: 1 } })).toEqual(
    {
      headline: "Exported 1,200 training records as TRL stepwise.",
      leftOut: "Solutions left out: 3 unfinished, 1 unresolved.",
    },
  );
});

it("says nothing of what was left out when nothing was", () => {
  expect(describeExport({ ...summary, leftOut: { gold: 0, held: 0 } }).leftOut).toBeNull();
});
