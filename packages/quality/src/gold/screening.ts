import { type Random, shuffled } from "@stepmark/core";

/** The fewest agreements that pass: 23 of 30 at 75%. */
export function neededToPass(questions: number, passMark: number): number {
  // 0.7 * 10 is a hair over 7 in binary, and must not round up to 8.
  return Math.max(0, Math.ceil(questions * passMark - 1e-9));
}

/** An exam in this person's order, from questions they have not seen as far as those go. Null if too few. */
export function drawExam(
  bank: readonly { id: number; seen: boolean }[],
  length: number,
  random: Random,
): number[] | null {
  if (bank.length < length) return null;
  const unseenFirst = shuffled(bank, random).sort((a, b) => Number(a.seen) - Number(b.seen));
  return shuffled(unseenFirst.slice(0, length), random).map((question) => question.id);
}

export interface ExamScore {
  questions: number;
  answered: number;
  agreed: number;
  needed: number;
  /** Null until every question is answered: the result comes at the end. */
  result: "passed" | "failed" | null;
}

/** `answers` has an entry for each question: whether it agreed, or null while it is unanswered. */
export function scoreExam(answers: readonly (boolean | null)[], passMark: number): ExamScore {
  const answered = answers.filter((answer) => answer !== null).length;
  const agreed = answers.filter(Boolean).length;
  const needed = neededToPass(answers.length, passMark);
  const finished = answered > 0 && answered === answers.length;
  const result = agreed >= needed ? "passed" : "failed";
  return { questions: answers.length, answered, agreed, needed, result: finished ? result : null };
}
