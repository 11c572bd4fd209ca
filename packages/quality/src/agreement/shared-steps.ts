import { addAt, zeros } from "./table.ts";

/** One person's choice at each step of a solution, as the place of a category. A null is missing. */
export type Choices = readonly (number | null)[];

/** For each step that two or more people rated, how many chose each category. */
export function sharedSteps(people: readonly Choices[], categories: number): number[][] {
  const steps: number[][] = [];
  const length = Math.max(0, ...people.map((choices) => choices.length));
  for (let step = 0; step < length; step++) {
    const counts = zeros(categories);
    let raters = 0;
    for (const choices of people) {
      const choice = choices[step] ?? null;
      if (choice === null) continue;
      addAt(counts, choice, 1);
      raters++;
    }
    if (raters >= 2) steps.push(counts);
  }
  return steps;
}
