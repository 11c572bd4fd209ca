import type { ExportSummary, LeftOut, PassedOver, Uncounted } from "./api/exports.ts";
import { describeFormat } from "./describe-format.ts";
import { formatNumber, plural } from "./wording.ts";

const WORDS: Record<LeftOut | PassedOver | Uncounted, string> = {
  gold: "gold",
  screening: "screening",
  unfinished: "unfinished",
  held: "held",
  unresolved: "unresolved",
  withdrawn: "withdrawn",
  heldOut: "of held-out problems",
  discarded: "discarded",
  replaced: "replaced by a relabel",
  filtered: "outside the filters",
  otherSide: "on the other side of the split",
  modelLabels: "with a model's labels",
  unwritable: "that the format has no place for",
};

function listCounts(heading: string, counts: Record<string, number>): string[] {
  const items = Object.entries(counts)
    .filter(([, count]) => count > 0)
    .map(([reason, count]) => `${formatNumber(count)} ${WORDS[reason as keyof typeof WORDS]}`);
  return items.length > 0 ? [`${heading}: ${items.join(", ")}.`] : [];
}

/** An export's summary in words. */
export function describeExport(summary: ExportSummary): { headline: string; leftOut: string | null } {
  const { format, training, records, leftOut, passedOver, uncounted, sides } = summary;
  const bySide = Object.entries(sides ?? {}).map(([side, count]) => `${formatNumber(count)} ${side}`);
  const sentences = [
    ...listCounts("Solutions left out", leftOut ?? {}),
    ...listCounts("Annotations left out", uncounted.leftOut),
    ...listCounts("Records passed over", passedOver),
  ];
  return {
    headline: `Exported ${plural(records, training ? "training record" : "record")} as ${describeFormat(format)}${sides ? `: ${bySide.join(", ")}` : ""}.`,
    leftOut: sentences.join(" ") || null,
  };
}

/** Warnings that follow from an export's counts: it is empty, or it holds work that has no vote. */
export function warnOfContents({ records, uncounted }: ExportSummary): string[] {
  if (records === 0) return ["The export is empty: nothing in the project fits these options."];
  return listCounts("It holds annotations that do not count", uncounted.included).map(
    (counts) => `${counts} To leave them out, export only counted annotations (--counted).`,
  );
}
