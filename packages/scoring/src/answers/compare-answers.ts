import { compareStructures } from "./compare-structures.ts";
import { normalise } from "./normalise.ts";
import { type Comparison, magnitude } from "./numeric.ts";
import { type Answer, readAnswer } from "./read-answer.ts";

interface Parsed {
  answer: Answer;
  /** The absolute value, or NaN where equal answers can differ in it, as `50%` and `0.5` do. */
  size: number;
}

/** Longer answers are compared as text only. */
const MAX_LENGTH = 400;
const INTEGER = /^(?:0|-?[1-9]\d*)$/;

/** Answers repeat: a problem's samples share the expected answer, and often the given one. */
const parseCache = new Map<string, Answer>();
const MAX_CACHED = 2000;

/** Whether two final answers mean the same. Whatever is ambiguous, approximate or too large is `unknown`. */
export function compareAnswers(given: string, expected: string): Comparison {
  if (given === expected && given.trim() !== "") return "same";
  if (INTEGER.test(given) && INTEGER.test(expected)) return "different";
  return compareStructures(parse(given), parse(expected));
}

/**
 * A group number for each answer, for voting; null where there is no answer. All the answers of a group are
 * the same as each other, so `50%` cannot join `50` to `0.5`. The groups do not depend on the answers' order.
 */
export function groupAnswers(answers: readonly (string | null)[]): (number | null)[] {
  const counts = new Map<string, number>();
  for (const answer of answers) if (answer?.trim()) counts.set(answer, (counts.get(answer) ?? 0) + 1);
  const groups: Parsed[][] = [];
  /** The size of each group's first answer. */
  const sizes: number[] = [];
  const groupOf = new Map<string | null, number>();
  for (const [text] of [...counts].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1))) {
    const answer = withSize(parse(text));
    let group = sizes.findIndex(
      (size, index) =>
        !isFarApart(size, answer.size) && groups[index]?.every((member) => isSame(member, answer)),
    );
    if (group < 0) {
      group = groups.push([]) - 1;
      sizes.push(answer.size);
    }
    groups[group]?.push(answer);
    groupOf.set(text, group);
  }
  return answers.map((answer) => groupOf.get(answer) ?? null);
}

/** A problem can have hundreds of distinct answers, so this cheap test rules out most pairs first. */
function isFarApart(a: number, b: number): boolean {
  return Math.abs(a - b) > 1e-6 * (1 + a);
}

function isSame(a: Parsed, b: Parsed): boolean {
  return !isFarApart(a.size, b.size) && compareStructures(a.answer, b.answer) === "same";
}

function withSize(answer: Answer): Parsed {
  const plain = answer.kind === "quantity" && answer.unit !== "%" && answer.name === undefined;
  const value = plain ? answer.expression.values[0] : undefined;
  return { answer, size: value ? magnitude(value) : Number.NaN };
}

function parse(text: string): Answer {
  if (text.length > MAX_LENGTH) return { kind: "unreadable", text: text.trim() };
  const known = parseCache.get(text);
  if (known) return known;
  if (parseCache.size >= MAX_CACHED) parseCache.clear();
  const answer = readAnswer(normalise(text));
  parseCache.set(text, answer);
  return answer;
}
