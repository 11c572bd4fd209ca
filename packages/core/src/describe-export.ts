import type { ExportSummary } from "./api/exports.ts";
import { formatNumber, plural } from "./wording.ts";

/** An export's summary in words. */
export function describeExport({ format, training, records, leftOut }: ExportSummary): {
  headline: string;
  leftOut: string | null;
} {
  const counts = Object.entries(leftOut ?? {}).map(([reason, count]) => `${formatNumber(count)} ${reason}`);
  return {
    headline: `Exported ${plural(records, training ? "training record" : "record")} as ${format}.`,
    leftOut: leftOut && `Solutions left out: ${counts.join(", ")}.`,
  };
}
