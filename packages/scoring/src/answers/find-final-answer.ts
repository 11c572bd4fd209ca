const BOX = /\\(?:boxed|fbox)(?![a-zA-Z])\s{0,3}/g;
const BETWEEN_BOXES =
  /^(?:[\s$]|\\[()[\] ,;]|\\q?quad|\\text\{|\})*(?:,|,? ?and|,? ?or)(?:[\s$]|\\[()[\] ,;]|\\q?quad|\})*$/;
const HEADING = /(?:^|\s)#{1,4} ?(?:Final )?Answer:?(?=\s)/gi;
const PHRASE =
  /\b(?:the (?:final |correct )?answer is(?! not\b)\b:?|final answer\*{0,2}:|(?<=^\*{0,2})answer\*{0,2}:)\*{0,2}/gim;
/** How much of the text after a marker is read. */
const MAX_ANSWER_LENGTH = 1000;

/**
 * The final answer that a solution states, or null if it states none. In order of preference: PRM800K's
 * `# Answer`, GSM8K's closing `####`, the last `\boxed`, the last "the answer is".
 */
export function findFinalAnswer(text: string): string | null {
  return underHeading(text) ?? afterHashes(text) ?? boxed(text) ?? afterPhrase(text);
}

function underHeading(text: string): string | null {
  const rest = text.includes("#") ? afterLast(HEADING, text) : null;
  if (!rest) return null;
  // Several paragraphs under the heading are prose, in which the other markers apply.
  return boxed(rest) ?? afterPhrase(rest) ?? (rest.includes("\n\n") ? null : unwrap(rest));
}

function afterHashes(text: string): string | null {
  const at = text.lastIndexOf("####");
  if (at < 0) return null;
  const rest = text.slice(at + 4).trim();
  // Anything else is a Markdown heading.
  if (
    rest.length > MAX_ANSWER_LENGTH ||
    rest.includes("\n") ||
    /^(?:step|final|answer|conclusion)\b/i.test(rest)
  )
    return null;
  return boxed(rest) ?? afterPhrase(rest) ?? unwrap(rest);
}

/** The last box, with those just before it where the answer comes in parts: `\boxed{1}` and `\boxed{2}`. */
function boxed(text: string): string | null {
  if (!text.includes("\\")) return null;
  let answer: string | null = null;
  let limit = text.length;
  for (const match of [...text.matchAll(BOX)].slice(-20).reverse()) {
    const box = readBox(text, match.index + match[0].length);
    if (!box) break;
    if (answer === null) answer = box.content;
    else {
      const gap = text.slice(box.end, limit);
      if (gap.length > 40 || !BETWEEN_BOXES.test(gap)) break;
      if (box.content !== answer) answer = `${box.content}${gap.includes("or") ? " or " : ", "}${answer}`;
    }
    limit = match.index;
  }
  return answer || null;
}

function readBox(text: string, start: number): { content: string; end: number } | null {
  if (text[start] !== "{") {
    const bare = /^-?\w+(?:\.\d+)?/.exec(text.slice(start, start + MAX_ANSWER_LENGTH));
    return bare && { content: bare[0], end: start + bare[0].length };
  }
  for (let at = start, depth = 0; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === "{") depth++;
    else if (text[at] === "}" && --depth === 0)
      return { content: text.slice(start + 1, at).trim(), end: at + 1 };
  }
  return null;
}

function afterPhrase(text: string): string | null {
  const rest = afterLast(PHRASE, text);
  if (!rest) return null;
  const display = /^(?:\$\$[\s\S]+?\$\$|\\\[[\s\S]+?\\\])/.exec(rest);
  return unwrap(display?.[0] ?? rest.split(/\n|(?<![ap]\.m)\.\s/, 1)[0] ?? "");
}

function afterLast(pattern: RegExp, text: string): string | null {
  // `matchAll` would copy the pattern on every call. The last, failing test resets it.
  let start = -1;
  while (pattern.test(text)) start = pattern.lastIndex;
  if (start < 0) return null;
  return text.slice(start, start + MAX_ANSWER_LENGTH).trim();
}

/** Drops the sentence's full stop, emphasis and maths delimiters. */
function unwrap(text: string): string | null {
  let answer = text.trim();
  for (let pass = 0; pass < 2; pass++) {
    answer = answer.replace(/(?<!\.|\.m)\.$/, "");
    const inner =
      /^(?:\*\*([^*]+)\*\*|\$\$?((?:[^$\\]|\\.)+)\$\$?|\\[([]((?:[^\\]|\\[^)\]])+)\\[)\]])$/s.exec(answer);
    answer = (inner?.[1] ?? inner?.[2] ?? inner?.[3] ?? answer).trim();
  }
  return answer || null;
}
