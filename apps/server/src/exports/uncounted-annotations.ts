import { type ExportSummary, type SolutionRecord, standingOf } from "@stepmark/core";

export function noUncounted(): ExportSummary["uncounted"] {
  const none = { held: 0, discarded: 0, replaced: 0 };
  return { included: { ...none }, leftOut: { ...none } };
}

/** Adds a record's held, discarded and replaced annotations to `counts`. */
export function countUncounted(record: SolutionRecord, counts: ExportSummary["uncounted"]["included"]): void {
  for (const standing of record.annotations.map(standingOf)) if (standing !== "counted") counts[standing]++;
}

export function withoutUncounted(record: SolutionRecord): SolutionRecord {
  return { ...record, annotations: record.annotations.filter((each) => standingOf(each) === "counted") };
}
