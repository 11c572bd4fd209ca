import type { ImportSummary, InvalidRecord } from "./api/imports.ts";
import { describeFormat } from "./describe-format.ts";
import { capitalised, plural } from "./wording.ts";

export function describeInvalid({ place, field, cause }: InvalidRecord): string {
  return `${describePlace(place)}${field ? `, field ${field}` : ""}: ${cause.replace(/\.$/, "")}.`;
}

/** "3 new solutions and 5 annotations". */
export function describeAdded({
  solutions,
  problems,
  annotations,
  scores,
}: Pick<ImportSummary, "solutions" | "problems" | "annotations" | "scores">): string {
  const others = [
    ...(problems ? [plural(problems, "problem")] : []),
    ...(annotations ? [plural(annotations, "annotation")] : []),
    ...(scores ? [`scores for ${plural(scores, "sample")}`] : []),
  ];
  const added =
    solutions > 0 || others.length === 0 ? [plural(solutions, "new solution"), ...others] : others;
  return new Intl.ListFormat("en-GB").format(added);
}

/** An import's summary in words. `howToRelabel` names the flag or control that imports without labels. */
export function describeImport(
  summary: ImportSummary,
  howToRelabel: string,
): { headline: string; lines: string[]; warnings: string[] } {
  const { fileName, format, dryRun, problems, duplicates, skipped, queued, labelled, pooled, gold } = summary;
  const [was, were] = dryRun ? ["would be", "would be"] : ["was", "were"];
  const count = (n: number, noun: string): string => `${plural(n, noun)} ${n === 1 ? was : were}`;
  const lines = [
    queued && `${count(queued, "solution")} queued for labelling.`,
    labelled &&
      `${plural(labelled, "solution")} came already labelled, and ${dryRun ? "would not be" : `${labelled === 1 ? was : were} not`} queued. To label afresh, ${howToRelabel}. To test annotators with them, promote some on the Gold page.`,
    pooled && `${count(pooled, "solution")} put in the pool.`,
    gold && `${count(gold, "solution")} made gold${summary.as === "gold" ? "" : `, for ${summary.as}`}.`,
    problems &&
      `${plural(problems, "problem")} came without a solution, so there is nothing of theirs to label yet.`,
    summary.correctedAnswers &&
      `${count(summary.correctedAnswers, "expected answer")} corrected, and the solutions regraded. A grade that a file gave stays.`,
    duplicates && `${plural(duplicates, "record")} repeated what is stored already.`,
    skipped && `${count(skipped, "invalid record")} skipped.`,
  ];
  return {
    headline: `${dryRun ? "Would import" : "Imported"} ${describeAdded(summary)} from ${fileName} (${describeFormat(format)}).`,
    lines: lines.filter((line) => typeof line === "string"),
    warnings: [...summary.invalid.map(describeInvalid), ...summary.notes],
  };
}

/** A place in a file, at the start of a sentence. A file's name keeps its case. */
export function describePlace(place: string): string {
  return /^(?:line|row|record) /.test(place) ? capitalised(place) : place;
}
