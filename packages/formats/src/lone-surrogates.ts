import type { SolutionRecord } from "@stepmark/core";

/** In Unicode mode, only a surrogate that is not one of a pair matches. */
const LONE_SURROGATE = /\p{Surrogate}/u;

/**
 * JSON can spell half of a surrogate pair, but UTF-8 cannot. Steps and unknown keys are stored as JSON and keep
 * it. In the fields that are stored as plain text, it is replaced here, and `count` is told.
 */
export function replaceLoneSurrogates(record: SolutionRecord, count: (text: string) => void): SolutionRecord {
  const { problem, expectedAnswer, referenceSolution, samples } = record;
  const texts = [
    problem,
    expectedAnswer,
    referenceSolution,
    ...samples.flatMap(({ id, answer }) => [id, answer]),
  ];
  if (!texts.some((text) => text !== null && LONE_SURROGATE.test(text))) return record;
  const replace = <T extends string | null>(text: T, part: string): T | string => {
    if (text === null || !LONE_SURROGATE.test(text)) return text;
    count(
      `had half of a Unicode character (a lone surrogate) in the ${part}. It was replaced with "\uFFFD".`,
    );
    return text.replace(new RegExp(LONE_SURROGATE, "gu"), "\uFFFD");
  };
  return {
    ...record,
    problem: replace(problem, "problem"),
    formerProblem: record.formerProblem ?? problem,
    expectedAnswer: replace(expectedAnswer, "expected answer"),
    referenceSolution: replace(referenceSolution, "reference solution"),
    samples: samples.map((sample) => ({
      ...sample,
      id: replace(sample.id, "id"),
      answer: replace(sample.answer, "answer"),
    })) as SolutionRecord["samples"],
  };
}
