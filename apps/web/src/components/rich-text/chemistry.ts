import "katex/contrib/mhchem";

/** `\ce{..}` and `\pu{..}`, which have a syntax of their own. */
export const CHEMISTRY = /(\\(?:ce|pu)\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})/;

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
