import { splitText } from "../split-text.ts";
import { typeset } from "../typeset.ts";

export interface TypesettingCount {
  typeset: number;
  /** Formulas that were found and are shown as their source. */
  failed: string[];
  /** Lines of prose that hold a LaTeX command or delimiter: formulas that may have been missed. */
  stray: string[];
}

export function countTypesetting(texts: string[]): TypesettingCount {
  const count: TypesettingCount = { typeset: 0, failed: [], stray: [] };
  for (const segment of texts.flatMap(splitText)) {
    if (segment.kind === "prose") {
      count.stray.push(
        ...segment.source.split("\n").filter((line) => /\\(?:[a-zA-Z]{2}|[[\]()])/.test(line)),
      );
    } else if (segment.kind === "formula") {
      if (typeset(segment.tex, segment.display)) count.typeset++;
      else count.failed.push(segment.source);
    }
  }
  return count;
}
