import katex from "katex";
import { adaptLatex, escapeDollars, MACROS } from "./adapt-latex.ts";
import { CHEMISTRY, CHEMISTRY_MACROS } from "./chemistry.ts";
import { UNSEEN } from "./escape-text.ts";

export const MAX_FORMULA_LENGTH = 8000;
const MAX_DEPTH = 30;

/** Commands that define macros, discard an argument, or load or link something. */
const REFUSED =
  /\\(?:[gex]?def|(?:future)?let|(?:re)?newcommand|providecommand|mathchoice|TextOrMath|(?:err)?message|show|href|url|includegraphics|html[a-zA-Z]*|[a-zA-Z]*@)(?![a-zA-Z])|\\@/;
/** Negative spacing or raising that is large enough to hide content, under other content or off screen. */
const DISPLACED =
  /\\(?:m?kern|[hm]skip|hspace\*?|\\\[)[\s{+]*-(?![12]?\d?(?:\.\d+)?\s?mu|\d?(?:\.\d+)?\s?pt|0?\.[0-4]\d*\s?e[mx])|\\raisebox|\\rule\s*\[|(?:\\!\s*){8}/;
/** KaTeX allocates as many columns as `alignat` asks for, so names and that count must be plain and small. */
const UNBOUNDED =
  /\\begin(?!\s*\{[a-zA-Z]+\*?\})|align(?:ed)?at\*?\}(?<=\\begin\s*\{[a-z*]+\})(?!\s*\{\d\d?\})/;
const DISPLAY_ONLY = /\\begin\{(?:align|alignat|gather|split|CD)\*?\}|\\tag\b/;

/** A formula as HTML with MathML, or undefined if it cannot be shown faithfully. */
export function typeset(tex: string, display: boolean): string | undefined {
  if (tex.length > MAX_FORMULA_LENGTH || UNSEEN.test(tex) || nestsTooDeeply(tex)) return undefined;
  const adapted = adaptLatex(tex);
  if (
    adapted.length > MAX_FORMULA_LENGTH ||
    [REFUSED, DISPLACED, UNBOUNDED].some((rule) => rule.test(adapted))
  )
    return undefined;
  const withMoney = escapeDollars(adapted);
  return render(adapted, display) ?? (withMoney === adapted ? undefined : render(withMoney, display));
}

function render(tex: string, display: boolean): string | undefined {
  try {
    const html = katex.renderToString(tex, {
      displayMode: display || DISPLAY_ONLY.test(tex),
      output: "htmlAndMathml",
      trust: false,
      strict: "ignore",
      maxExpand: 2000,
      maxSize: 10,
      macros: { ...MACROS, ...(CHEMISTRY.test(tex) && CHEMISTRY_MACROS) },
    });
    return revealHidden(html);
  } catch {
    return undefined;
  }
}

function nestsTooDeeply(tex: string): boolean {
  let depth = 0;
  for (const [token] of tex.matchAll(/\\(?:left|right|begin|end)\b|\\.|[{}]/g)) {
    if (/^(?:\{|\\left|\\begin)$/.test(token)) depth++;
    else if (/^(?:\}|\\right|\\end)$/.test(token)) depth--;
    if (depth > MAX_DEPTH) return true;
  }
  return false;
}

/** Any colour may match the background of some theme, so none is kept. A phantom is shown, and marked as one. */
function revealHidden(html: string): string {
  return html.replace(/<(\/?)mphantom/g, "<$1mrow").replace(/ style="[^"]*"/g, (style) => {
    const plain = style.replace(/(?:background-|border-)?color:[^;"]*;?/g, "");
    return style.includes("color:transparent") ? `${plain} data-phantom` : plain;
  });
}
