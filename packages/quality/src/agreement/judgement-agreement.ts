import { type Labels, OUTCOMES, type Statistic } from "@stepmark/core";
import { coincidences, nominalAlpha } from "./krippendorff-alpha.ts";
import { type Choices, sharedSteps } from "./shared-steps.ts";
import { TableTally } from "./table-tally.ts";

/** Nominal alpha for what `every-step` asks besides ratings: each rubric dimension, and the outcome. */
export class JudgementAgreement {
  private readonly dimensions = new Map<string, TableTally>();
  private outcomes: TableTally | null = null;

  /** Takes each person's labels of one solution. */
  add(people: readonly Labels[]): void {
    for (const dimension of dimensionsOf(people)) {
      const tally = this.dimensions.get(dimension) ?? new TableTally(2);
      this.dimensions.set(dimension, tally);
      const choices = people.map(({ steps }) =>
        // The check of type keeps a dimension named "constructor" from finding the prototype's.
        steps.map(({ rubric }) =>
          typeof rubric?.[dimension] === "boolean" ? Number(rubric[dimension]) : null,
        ),
      );
      addChoices(tally, choices);
    }
    const outcomes = people.flatMap(({ outcome }) => (outcome ? [[OUTCOMES.indexOf(outcome)]] : []));
    if (outcomes.length === 0) return;
    this.outcomes ??= new TableTally(OUTCOMES.length);
    addChoices(this.outcomes, outcomes);
  }

  /** In the order in which the dimensions were first met. */
  rubric(): { dimension: string; alpha: Statistic }[] {
    return [...this.dimensions].map(([dimension, tally]) => ({
      dimension,
      alpha: stepAlpha(tally),
    }));
  }

  outcome(): Statistic | null {
    if (!this.outcomes) return null;
    return this.outcomes.statistic(nominalAlpha, {
      nothingShared: "No outcome has been judged by two people.",
      oneCategory: "Every shared outcome was judged alike, so agreement cannot be told from chance.",
    });
  }
}

function dimensionsOf(people: readonly Labels[]): Set<string> {
  const dimensions = new Set<string>();
  for (const { steps } of people) {
    for (const { rubric } of steps) for (const dimension in rubric) dimensions.add(dimension);
  }
  return dimensions;
}

export function stepAlpha(tally: TableTally): Statistic {
  return tally.statistic(nominalAlpha, {
    nothingShared: "No step has been judged on this by two people.",
    oneCategory: "Every shared step was judged alike, so agreement cannot be told from chance.",
  });
}

export function addChoices(tally: TableTally, people: readonly Choices[]): void {
  const steps = sharedSteps(people, tally.categories);
  tally.add(coincidences(steps, tally.categories), steps.length);
}
