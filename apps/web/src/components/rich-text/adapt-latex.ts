import { CHEMISTRY } from "./chemistry.ts";

const ARGUMENT = String.raw`\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}`;
const COLUMNS = new RegExp(String.raw`\\begin\{(array|tabular)\}\s*(?:\[[tbc]\]\s*)?${ARGUMENT}`, "g");
const MULTICOLUMN = new RegExp(String.raw`\\multicolumn\{(\d\d?)\}${ARGUMENT}${ARGUMENT}`, "g");
const TABULAR = new RegExp(String.raw`\\begin\{tabular\}${ARGUMENT}(.*?)\\end\{tabular\}`, "gs");
/** Numbers like `25,000`, which LaTeX spaces as a list. Between brackets or after `^` or `_`, it may be one. */
const THOUSANDS =
  /(?<![\d,.^_a-zA-Z])(?![\d,]{5,9}[)\]](?<=[([][\d,]{5,9}.))[1-9]\d{0,2}(?:,\d{3})+(?!,?\d)/g;
const CELL_BREAK = /((?<!\\)&|\\\\(?:\[[\d.]+[a-z]{2}\])?|\\hline)/;

/** Commands that are common in competition maths and that KaTeX lacks, or that would print over other content. */
export const MACROS: Record<string, string> = {
  "\\mbox": "\\text{#1}",
  "\\textsc": "\\text{#1}",
  "\\emph": "\\textit{#1}",
  "\\ensuremath": "{#1}",
  "\\framebox": "\\fbox{#1}",
  "\\dollar": "\\$",
  "\\cent": "\\text{¢}",
  "\\euro": "\\text{€}",
  "\\arc": "\\overgroup{#1}",
  "\\overarc": "\\overgroup{#1}",
  "\\mathbbm": "\\mathbb{#1}",
  "\\cancelto": "\\cancel{#2}^{#1}",
  "\\equal": "=",
  "\\plus": "+",
  "\\minus": "-",
  "\\hfill": "\\quad",
  "\\hdots": "\\dots",
  "\\lcm": "\\operatorname{lcm}",
  "\\cis": "\\operatorname{cis}",
  "\\arccot": "\\operatorname{arccot}",
};

/** Rewrites LaTeX that KaTeX does not know into an equivalent that it does. */
export function adaptLatex(tex: string): string {
  return (
    tex
      // Models write `50%` for a percentage; to LaTeX the rest of the line would be a comment.
      .replace(/\\.|[%#]/gs, (token) => (token.length === 1 ? `\\${token}` : token))
      // In chemistry `#` is a triple bond.
      .replace(new RegExp(CHEMISTRY, "g"), (formula) => formula.replaceAll("\\#", "#"))
      .replace(/\\(?:[lrc]lap|math[lrc]lap|smash)(?![a-zA-Z])/g, "")
      .replace(THOUSANDS, (number) => number.replaceAll(",", "{,}"))
      // A phantom bracket is only there for alignment.
      .replace(/\\h?phantom\{[()[\] ]*\}/g, "\\;")
      .replace(/\\[hv]phantom(?![a-zA-Z])/g, "\\phantom")
      .replace(/\\renewcommand\{\\arraystretch\}\{[\d.]+\}/g, "")
      .replace(/\\cline\{[\d-]+\}/g, "\\hline ")
      .replace(MULTICOLUMN, (_, span, _align, cell) => `${cell}${"&".repeat(Math.max(0, span - 1))}`)
      .replace(COLUMNS, (_, name, columns) => `\\begin{${name}}{${plainColumns(columns)}}`)
      .replace(TABULAR, (_, columns, rows) => `\\begin{array}{${columns}}${textCells(rows)}\\end{array}`)
      .replace(/\\begin\{eqnarray\*?\}/g, "\\begin{darray}{rcl}")
      .replace(/\\end\{eqnarray\*?\}/g, "\\end{darray}")
      .replace(/\\(begin|end)\{(?:multline|gather|equation)\*?\}/g, "\\$1{gather*}")
      // Automatic equation numbers would run on across steps and match nothing that the model wrote.
      .replace(/\\(begin|end)\{(?:fl)?(align|alignat)\*?\}/g, "\\$1{$2*}")
      .replace(/(?<!\\)\\$/, "\\ ")
  );
}

/** Reads a bare `$` as money, as in `\boxed{$5}`. */
export function escapeDollars(tex: string): string {
  return tex.replace(/\\.|\$(?= ?-?\.?\d)/gs, (token) => (token === "$" ? "\\$" : token));
}

function plainColumns(columns: string): string {
  return columns
    .replace(/@\{(?:\\[,;: ]|\\q?quad|\\hspace\{[\d.]+[a-z]{2}\}|\s)*\}/g, "")
    .replace(/[pmb]\{[\d.]+[a-z]{2}\}/g, "l")
    .replace(/\*\{(\d\d?)\}\{([lcr|]{1,4})\}/g, (_, count, column) => column.repeat(count));
}

/** The cells of a `tabular` are text, although models often fill them with bare maths. */
function textCells(rows: string): string {
  return rows
    .split(CELL_BREAK)
    .map((part, index) => {
      const cell = part.trim();
      const isText = /(?<!\\)\$|\\\(/.test(cell) || (/[a-zA-Z]/.test(cell) && !/\\[a-zA-Z]|[\^_]/.test(cell));
      return index % 2 === 0 && isText ? `\\text{${cell}}` : part;
    })
    .join(" ");
}
