import { type Labels, type Random, shuffled } from "@stepmark/core";

/** First-error work on solutions of eight steps, two to a solution, by people right 85% of the time. */
export function* simulateSolutions(
  count: number,
  labelers: readonly string[],
  random: Random,
): Generator<{ labeler: string; labels: Labels }[]> {
  for (let solution = 0; solution < count; solution++) {
    const anyVerdict = (): number => Math.floor(random() * 9);
    const truth = anyVerdict();
    yield shuffled(labelers, random)
      .slice(0, 2)
      .map((labeler) => {
        const error = random() < 0.85 ? truth : anyVerdict();
        const steps = Array.from({ length: Math.min(error + 1, 8) }, (_, step) => ({
          rating: step === error ? (-1 as const) : random() < 0.05 ? (0 as const) : (1 as const),
        }));
        return { labeler, labels: { steps, finishReason: error < 8 ? "found_error" : "solution" } };
      });
  }
}
