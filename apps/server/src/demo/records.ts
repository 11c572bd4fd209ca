import { type JsonObject, NO_ERROR, type Random } from "@stepmark/core";
import { FAMILIES } from "./maths.ts";

export interface DemoSolution {
  /** A line of the `stepmark` format. */
  line: JsonObject & { problem: string; steps: string[] };
  firstError: number;
  explanation: string;
}

/** How many problems of each family the demo uses, and its tests check. */
export const PROBLEMS_A_FAMILY = 30;

/** One solution to problem `n` of a family, with that slip, or with none for 0. */
export function demoSolution(family: number, n: number, slip: number): DemoSolution {
  const [subject, work] = FAMILIES[family % FAMILIES.length] as (typeof FAMILIES)[number];
  const { problem, expected, steps, answer, slips } = work(n, slip);
  const [firstError, explanation] = slips[slip - 1] ?? [NO_ERROR, "Every step holds."];
  const ended = steps.map((text, index) =>
    index === steps.length - 1 ? `${text}\n\n# Answer\n\n$${answer}$` : text,
  );
  const metadata = { subject, generator: "made-up" };
  return {
    line: { problem, steps: ended, ground_truth_answer: expected, answer, is_correct: slip === 0, metadata },
    firstError,
    explanation,
  };
}

/** A solution to each family's problems in a range, a third of them sound. */
export function demoSolutions(from: number, to: number): DemoSolution[] {
  return FAMILIES.flatMap((_, family) =>
    Array.from({ length: to - from }, (_, index) => ({ family, n: from + index })),
  )
    .sort((a, b) => a.n - b.n)
    .map(({ family, n }) => demoSolution(family, n, (family + n) % 3));
}

/** Each problem's solutions, the sound one first. */
export function everySolution(): DemoSolution[] {
  return FAMILIES.flatMap((_, family) =>
    Array.from({ length: PROBLEMS_A_FAMILY }, (_, n) =>
      [0, 1, 2].map((slip) => demoSolution(family, n, slip)),
    ).flat(),
  );
}

export function asGold({ line, firstError, explanation }: DemoSolution): JsonObject {
  return { ...line, gold: { first_error: [firstError], explanation: `${explanation} (Model-labelled.)` } };
}

/** Eight samples of each problem in a range. The sound solution is the commonest, and not always the majority. */
export function demoSamples(from: number, to: number, random: Random): DemoSolution[] {
  const problems = FAMILIES.flatMap((_, family) =>
    Array.from({ length: to - from }, (_, index) => [family, from + index] as const),
  );
  return problems.flatMap(([family, n]) =>
    Array.from({ length: 8 }, (_, sample) => {
      const solution = demoSolution(family, n, random() < 0.45 ? 0 : 1 + Math.floor(random() * 2));
      return { ...solution, line: { ...solution.line, id: `sample-${family}-${n}-${sample}` } };
    }),
  );
}

/** Simulated scores, from a reward model that notices a wrong step with probability `skill`. */
export function scored({ line, firstError }: DemoSolution, skill: number, random: Random): JsonObject {
  const noticed = random() < skill;
  const round = (value: number): number => Number(value.toFixed(3));
  const scores = line.steps.map((_, step) =>
    round(noticed && step === firstError ? 0.05 + 0.5 * random() : 1 - (1.15 - skill) * random() ** 3),
  );
  return {
    ...line,
    step_scores: scores,
    orm_score: round(random() * 0.7 + (firstError === NO_ERROR ? 0.3 : 0.1) * skill),
  };
}
