const SYMBOLS: Record<string, string> = {
  "−": "-",
  "–": "-",
  "×": "*",
  "·": "*",
  "÷": "/",
  π: "\\pi ",
  "∞": "\\infty ",
  "√": "sqrt",
  "±": "\\pm ",
  "∪": "\\cup ",
  "∈": "\\in ",
  "²": "^2",
  "³": "^3",
  "½": "\\frac12",
  "¼": "\\frac14",
  "¾": "\\frac34",
};

const REWRITES: [RegExp, string][] = [
  // Escaped once too often on its way through JSON.
  [/\\\\(?=[dt]?frac|sqrt|text|left|right|pi\b)/g, "\\"],
  [/\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![a-zA-Z])/g, ""],
  [/\\[dtc](frac|binom)/g, "\\$1"],
  [/(?<=\d)(?:,\\!\s*|\{,\}|\\,)(?=\d{3}(?!\d))/g, ""],
  // A matrix's row break is matched first, so that its second backslash starts no command.
  [/(\\\\)|\\[!,;: ()[\]]|\\q?quad|~/g, "$1 "],
  [/\\?\$\s*(-?[\d.,]+)$/, "$1 dollars"],
  [/\\?\$/g, ""],
  [/\^\s*(?:\\circ|\{\s*\\circ\s*\})|\\degree/g, "°"],
  [/\\%/g, "%"],
  [/\\(?:cdot|times)(?![a-z])/g, "*"],
  [/\*\*/g, "^"],
  [/\\div(?![a-z])/g, "/"],
  [/\\le(?:q|qslant)?(?![a-z])|<=/g, "≤"],
  [/\\ge(?:q|qslant)?(?![a-z])|>=/g, "≥"],
  [/\\[lr]?vert/g, "|"],
  [/\\mathrm\{([ei])\}/g, " $1"],
  [/\\(?:text(?:bf|it|rm|normal)?|mbox|math(?:rm|bf)|operatorname|boxed)\s*\{([^{}]*)\}/g, " $1 "],
  [/\s+/g, " "],
];

/** Rewrites an answer so that differences of typesetting disappear. */
export function normalise(answer: string): string {
  let text = answer.trim().replace(/[^ -~]/g, (symbol) => SYMBOLS[symbol] ?? symbol);
  text = text.replace(/^\$+([^$]*)\$+$/, "$1");
  for (const [pattern, replacement] of REWRITES) text = text.replace(pattern, replacement);
  return text
    .trim()
    .replace(/(?<!\.)\.$/, "")
    .trim();
}

/** Removes spaces, except between digits: `1 1/2` is not `11/2`. */
export function compact(text: string): string {
  return text.replace(/(?<!\d) | (?!\d)/g, "");
}
