import type { ExportSummary, LeftOut, PassedOver } from "./api/exports.ts";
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

function listCounts(heading: string, counts: [string, number][]): string[] {
  const items = counts.map(
    ([reason, count]) => `${formatNumber(count)} ${WORDS[reason as keyof typeof WORDS]}`,
  );
  return items.length > 0 ? [`${heading}: ${items.join(", ")}.`] : [];
}

/** An export's summary in words. */
export function describeExport({ format, training, records, leftOut, passedOver }: ExportSummary): {
  headline: string;
  leftOut: string | null;
} {
  const sentences = [
    // Most projects hold nothing out, and "0 held, 0 of held-out problems" would only puzzle them.
    ...listCounts(
      "Solutions left out",
      Object.entries(leftOut ?? {}).filter(([reason, count]) => count > 0 || reason !== "heldOut"),
    ),
    ...listCounts(
      "Records passed over",
      Object.entries(passedOver).filter(([, count]) => count > 0),
    ),
  ];
  return {
    headline: `Exported ${plural(records, training ? "training record" : "record")} as ${format}.`,
    leftOut: sentences.join(" ") || null,
  };
}
