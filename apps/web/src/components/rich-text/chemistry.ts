import { onDemand } from "../../lib/on-demand.ts";

/** `\ce{..}` and `\pu{..}`, which have a syntax of their own. */
export const CHEMISTRY = /(\\(?:ce|pu)\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})/;

const useMhchem = onDemand(() => import("katex/contrib/mhchem"));

/** Fetches mhchem for a text that needs it. It turns true once that text's chemistry can be typeset. */
export function useChemistry(text: string): boolean {
  return Boolean(useMhchem(/\\(?:ce|pu)\b/.test(text)));
}

function dropArgument(context: object): string {
  (context as { consumeArgs: (count: number) => unknown }).consumeArgs(1);
  return "";
}

/** mhchem aligns scripts with phantoms, which would be shown as hidden content is. Without them nothing may overlap. */
export const CHEMISTRY_MACROS = {
  "\\vphantom": dropArgument,
  "\\hphantom": dropArgument,
  "\\mathllap": "{#1}",
  "\\llap": "{#1}",
};
