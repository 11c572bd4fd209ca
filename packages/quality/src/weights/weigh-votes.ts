import { type Labels, NO_ERROR, type Protocol, stopsAtError } from "@stepmark/core";
import type { Evidence } from "./fit-weights.ts";
import { leadingVerdict, type Question, type Weights } from "./verdict-chances.ts";

type Vote = { labeler: string; labels: Labels; firstError: number };

/** One question for each step: is it wrong? Context and unrated steps have no answers. */
function stepQuestions(stepCount: number, votes: readonly Vote[]): Question[] {
  return Array.from({ length: stepCount }, (_, step) => ({
    steps: 1,
    answers: votes.flatMap(({ labeler, labels }) => {
      const rating = labels.steps[step]?.rating ?? null;
      return rating === null ? [] : [{ labeler, firstError: rating === -1 ? 0 : NO_ERROR }];
    }),
  }));
}

/** The steps that the weighted votes hold to be wrong, or null in a tie. A solution is as sure as its least sure step. */
export function weighVotes(
  protocol: Protocol,
  stepCount: number,
  votes: readonly Vote[],
  weights: Weights,
): { negative: number[]; confidence: number } | null {
  if (votes.length === 0) return null;
  if (stopsAtError(protocol)) {
    const leader = leadingVerdict({ steps: stepCount, answers: votes }, weights);
    return (
      leader && {
        negative: leader.firstError === NO_ERROR ? [] : [leader.firstError],
        confidence: leader.confidence,
      }
    );
  }
  const weighed = { negative: [] as number[], confidence: 1 };
  for (const [step, question] of stepQuestions(stepCount, votes).entries()) {
    if (question.answers.length === 0) continue;
    const leader = leadingVerdict(question, weights);
    if (!leader) return null;
    if (leader.firstError !== NO_ERROR) weighed.negative.push(step);
    weighed.confidence = Math.min(weighed.confidence, leader.confidence);
  }
  return weighed;
}

/** A verdict that is taken as true. Without `negativeSteps`, nothing is known of the steps after its first error. */
export interface KnownVerdict {
  by: "gold" | "reviewed";
  firstError: number;
  negativeSteps?: readonly number[];
}

/** What the votes on one solution say of the people who gave them. */
export function evidenceFrom(
  protocol: Protocol,
  stepCount: number,
  votes: readonly Vote[],
  known?: KnownVerdict,
): Evidence[] {
  if (votes.length === 0) return [];
  if (stopsAtError(protocol)) return [{ steps: stepCount, answers: votes, known }];
  return stepQuestions(stepCount, votes).flatMap((question, step) => {
    if (question.answers.length === 0) return [];
    if (!known || (!known.negativeSteps && known.firstError !== NO_ERROR && step > known.firstError))
      return [question];
    const wrong = step === known.firstError || known.negativeSteps?.includes(step);
    return [{ ...question, known: { by: known.by, firstError: wrong ? 0 : NO_ERROR } }];
  });
}
