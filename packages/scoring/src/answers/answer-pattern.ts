import { escapeRegExp } from "@stepmark/core";

/** The answer with any spacing or thousands commas, but not as a step's number, a power or part of a longer term. */
export function answerPattern(answer: string): RegExp {
  const bare = answer
    .replace(/^\\text\{([^{}]+)\}$/, "$1")
    .replace(/^[a-z]\s*=\s*|^\\?\$|\s*(?:\\?%|\^\{?\\circ\}?|\\text\{[^{}]*\})$/gi, "")
    .replace(/(?<=\d)(?:,(?:\\!)?|\{,\})(?=\d{3}(?!\d))/g, "");
  const tokens = (bare || answer).match(/\\[a-z]+|\d+|\S/gi) ?? [];
  const body = tokens.map((token) => {
    if (/^\\[dt]?frac$/.test(token)) return String.raw`\\[dt]?frac`;
    if (/^\d/.test(token)) return token.replace(/\B(?=(?:\d{3})+$)/g, String.raw`(?:,(?:\\!)?|\{,\})?`);
    return escapeRegExp(token);
  });
  const before = String.raw`(?<![\w^\\]|[\^_]\{|\d[.,]|[Ss]tep )`;
  return new RegExp(String.raw`${before}${body.join(String.raw`\s*`)}(?:\.0+)?(?!\w|\.\d|,\d{3})`, "g");
}
