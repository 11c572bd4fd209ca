import { type Crowd, NO_ERROR, type Reliability } from "@stepmark/core";

/** Which is the first wrong one of some steps, if any? Under `every-step`, each step is a question of its own. */
export interface Question {
  steps: number;
  answers: readonly { labeler: string; firstError: number }[];
}

export interface Weights<Weight extends Reliability = Reliability> {
  crowd: Crowd;
  of: (labeler: string) => Weight | undefined;
}

/** Before anything is measured, everyone counts the same. */
export const UNMEASURED: Crowd = {
  reliability: { whenSound: 0.75, whenFaulty: 0.75 },
  verdictCounts: [],
  mistakes: { noError: 1, neighbour: 1, other: 1 },
};

export type Mistake = keyof Crowd["mistakes"];

export function kindOfMistake(truth: number, answer: number): Mistake {
  if (answer === NO_ERROR) return "noError";
  return truth !== NO_ERROR && Math.abs(answer - truth) === 1 ? "neighbour" : "other";
}

/** One more than was seen, so that no verdict is impossible. */
function popularity({ verdictCounts }: Crowd, verdict: number): number {
  return (verdictCounts[verdict + 1] ?? 0) + 1;
}

/**
 * For each possible truth, "no error" first, how much each kind of mistake attracts. A wrong answer is as likely as
 * it is popular, times the pull of its kind. So two people who share a common mistake prove less than two who share a rare one.
 */
export function mistakePulls(crowd: Crowd, steps: number): Crowd["mistakes"][] {
  const ofStep = Array.from({ length: steps }, (_, step) => popularity(crowd, step));
  const all = ofStep.reduce((sum, each) => sum + each, 0);
  const { noError, neighbour, other } = crowd.mistakes;
  const faulty = ofStep.map((own, step) => {
    const near = (ofStep[step - 1] ?? 0) + (ofStep[step + 1] ?? 0);
    return {
      noError: noError * popularity(crowd, NO_ERROR),
      neighbour: neighbour * near,
      other: other * (all - own - near),
    };
  });
  return [{ noError: 0, neighbour: 0, other: other * all }, ...faulty];
}

export function totalPull({ noError, neighbour, other }: Crowd["mistakes"]): number {
  return noError + neighbour + other;
}

/** The chance of each verdict given the answers, "no error" first, by Bayes' rule. */
export function verdictChances(
  { steps, answers }: Question,
  { crowd, of }: Weights,
  pulls = mistakePulls(crowd, steps),
): number[] {
  // Popularity is partly truth and partly shared bias, so it counts for half as a prior.
  let chances = normalised(pulls.map((_, index) => Math.sqrt(popularity(crowd, index - 1))));
  for (const { labeler, firstError } of answers) {
    const { whenSound, whenFaulty } = of(labeler) ?? crowd.reliability;
    chances = normalised(
      pulls.map((pull, index) => {
        const truth = index - 1;
        const right = truth === NO_ERROR ? whenSound : whenFaulty;
        const ifWrong =
          (popularity(crowd, firstError) * crowd.mistakes[kindOfMistake(truth, firstError)]) /
          totalPull(pull);
        return (chances[index] ?? 0) * (firstError === truth ? right : (1 - right) * ifWrong);
      }),
    );
  }
  return chances;
}

function normalised(values: number[]): number[] {
  const total = values.reduce((sum, each) => sum + each, 0);
  return values.map((each) => each / total);
}

/** The likeliest of the verdicts that someone gave. Null if there are none, or the first two are tied. */
export function leadingVerdict(
  question: Question,
  weights: Weights,
): { firstError: number; confidence: number } | null {
  const chances = verdictChances(question, weights);
  const [first, second] = [...new Set(question.answers.map(({ firstError }) => firstError))]
    .map((firstError) => ({ firstError, confidence: chances[firstError + 1] ?? 0 }))
    .sort((a, b) => b.confidence - a.confidence);
  return !first || (second && first.confidence - second.confidence < 1e-9) ? null : first;
}
