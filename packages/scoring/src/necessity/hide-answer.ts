import { findFinalAnswer } from "../answers/find-final-answer.ts";

const BLANK = "[?]";

/**
 * A solution's steps without its final answer, which a model would otherwise copy whatever is removed.
 * The closing steps that state it are dropped, and it is blanked wherever else it stands alone.
 * `given` is the answer that its file gave, for a solution that marks none. Null where there is neither.
 */
export function hideAnswer(
  steps: readonly string[],
  given: string | null = null,
): { stated: string; steps: string[] } | null {
  const stated = findFinalAnswer(steps.slice(-2).join("\n\n")) ?? given?.trim();
  if (!stated) return null;
  const end = steps.findLastIndex((step) => findFinalAnswer(step) === null) + 1;
  const pattern = answerPattern(stated);
  return { stated, steps: steps.slice(0, end).map((step) => step.replace(pattern, BLANK)) };
}

/** The answer with any spacing or thousands commas, but not as a step's number, a power or part of a longer term. */
function answerPattern(answer: string): RegExp {
  const bare = answer
    .replace(/^\\text\{([^{}]+)\}$/, "$1")
    .replace(/^[a-z]\s*=\s*|^\\?\$|\s*(?:\\?%|\^\{?\\circ\}?|\\text\{[^{}]*\})$/gi, "")
    .replace(/(?<=\d)(?:,(?:\\!)?|\{,\})(?=\d{3}(?!\d))/g, "");
  const tokens = (bare || answer).match(/\\[a-z]+|\d+|\S/gi) ?? [];
  const body = tokens.map((token) => {
    if (/^\\[dt]?frac$/.test(token)) return String.raw`\\[dt]?frac`;
    if (/^\d/.test(token)) return token.replace(/\B(?=(?:\d{3})+$)/g, String.raw`(?:,(?:\\!)?|\{,\})?`);
    return token.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  });
  const before = String.raw`(?<![\w^\\]|[\^_]\{|\d[.,]|[Ss]tep )`;
  return new RegExp(String.raw`${before}${body.join(String.raw`\s*`)}(?:\.0+)?(?!\w|\.\d|,\d{3})`, "g");
}
