import type { ExportSummary, LeftOut } from "./api/exports.ts";
import { formatNumber, plural } from "./wording.ts";

const LEFT_OUT_WORDS: Record<LeftOut, string> = {
  gold: "gold",
  screening: "screening",
  unfinished: "unfinished",
  held: "held",
  unresolved: "unresolved",
  withdrawn: "withdrawn",
  heldOut: "of held-out problems",
};

/** An export's summary in words. */
export function describeExport({ format, training, records, leftOut }: ExportSummary): {
  headline: string;
  leftOut: string | null;
} {
  const counts = Object.entries(leftOut ?? {}).map(
    ([reason, count]) => `${formatNumber(count)} ${LEFT_OUT_WORDS[reason as LeftOut]}`,
  );
  return {
    headline: `Exported ${plural(records, training ? "training record" : "record")} as ${format}.`,
    leftOut: leftOut && `Solutions left out: ${counts.join(", ")}.`,
  };
}
