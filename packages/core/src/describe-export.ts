import type { ExportSummary, LeftOut, PassedOver } from "./api/exports.ts";
import { describeFormat } from "./describe-format.ts";
import { formatNumber, plural } from "./wording.ts";

const WORDS: Record<LeftOut | PassedOver, string> = {
  gold: "gold",
  screening: "screening",
  unfinished: "unfinished",
  held: "held",
  unresolved: "unresolved",
  withdrawn: "withdrawn",
  heldOut: "of held-out problems",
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
export function describeExport({ format, training, records, leftOut, passedOver }: ExportSummary): {
  headline: string;
  leftOut: string | null;
} {
  const sentences = [
    ...listCounts("Solutions left out", leftOut ?? {}),
    ...listCounts("Records passed over", passedOver),
  ];
  return {
    headline: `Exported ${plural(records, training ? "training record" : "record")} as ${describeFormat(format)}.`,
    leftOut: sentences.join(" ") || null,
  };
}
