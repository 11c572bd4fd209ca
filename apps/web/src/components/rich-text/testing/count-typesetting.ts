import "katex/contrib/mhchem";
import { textHtml } from "../text-html.ts";
import { failedFormulas, proseText, typesetFormulas } from "./read-html.ts";

export interface TypesettingCount {
  typeset: number;
  /** Formulas that were found and are shown as their source. */
  failed: number;
  /** LaTeX commands and delimiters left in the prose, each of which may be a formula that was missed. */
  stray: number;
}

/** Counts from the finished HTML, so that nothing between the scanner and the page escapes the count. */
export function countTypesetting(texts: string[]): TypesettingCount {
  const count = { typeset: 0, failed: 0, stray: 0 };
  for (const text of texts) {
    const html = textHtml(text);
    count.typeset += typesetFormulas(html).length;
    count.failed += failedFormulas(html).length;
    count.stray += proseText(html).match(/\\(?:[a-zA-Z]+|[[\]()])/g)?.length ?? 0;
  }
  return count;
}
