import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { agreementReport } from "./agreement-report.ts";
import { cohenKappa } from "./cohen-kappa.ts";
import { FirstErrorAgreement } from "./first-error-agreement.ts";
import { gwetAc1, stepShares } from "./gwet-ac1.ts";
import { coincidences, nominalAlpha, ordinalAlpha } from "./krippendorff-alpha.ts";
import { sharedSteps } from "./shared-steps.ts";
import { sum } from "./table.ts";
import { repeated, solutionOf } from "./testing/annotations.ts";

const folder = process.env.STEPMARK_PUBLIC_DATA;

describe.skipIf(!folder)("published figures", () => {
  const reference = (name) =>
    JSON.parse(readFileSync(join(folder, "agreement-references.json"), "utf8"))[name];

  test.each(["krippendorff2011", "krippendorff3x15"])("alpha matches %s, with its missing values", (name) => {
    const { ratersByUnits, recomputed } = reference(name);
    const people = ratersByUnits.map((values) => values.map((value) => (value === null ? null : value - 1)));
    const table = coincidences(sharedSteps(people, 5), 5);
    expect(nominalAlpha(table)).toBeCloseTo(recomputed.nominal, 6);
    expect(ordinalAlpha(table)).toBeCloseTo(recomputed.ordinal, 6);
  });

  test("kappa matches Cohen's table, alone and through the report", () => {
    const { table, recomputed } = reference("cohen");
    expect(cohenKappa(table.flat())).toBeCloseTo(recomputed.unweighted, 6);
    const solutions = table.flatMap((counts, row) =>
      counts.flatMap((count, column) => repeated(count, solutionOf("+0-"[row], "+0-"[column]))),
    );
    expect(agreementReport(solutions).pairs[0].kappa.value).toBeCloseTo(recomputed.unweighted, 6);
  });

  test.each(["fleiss1971", "fleissWikipedia"])(
    "first-error agreement, alpha and AC1 follow from %s",
    (name) => {
      const { counts, recomputed: kappa } = reference(name);
      const ratings = sum(counts.flat());
      const chance = sum(
        counts[0].map((_, category) => (sum(counts.map((unit) => unit[category])) / ratings) ** 2),
      );
      const observed = kappa * (1 - chance) + chance;
      const agreement = new FirstErrorAgreement();
      for (const unit of counts) {
        const verdicts = unit.flatMap((count, firstError) => repeated(count, firstError));
        agreement.add(verdicts.map((firstError, index) => ({ labeler: `p${index}`, firstError })));
      }
      expect(agreement.overall().value).toBeCloseTo(observed, 6);
      expect(nominalAlpha(coincidences(counts, 5))).toBeCloseTo(
        1 - ((1 - kappa) * (ratings - 1)) / ratings,
        6,
      );
      const gwetChance = (1 - chance) / 4;
      expect(gwetAc1(stepShares(counts, 5))).toBeCloseTo((observed - gwetChance) / (1 - gwetChance), 6);
    },
  );
});
