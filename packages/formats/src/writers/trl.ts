import {
  type AnnotationRecord,
  type Rating,
  type SolutionRecord,
  stepText,
  takesRating,
} from "@stepmark/core";
import type { WriteOptions, WrittenFormat } from "../contract.ts";
import { MODEL_LABEL_KEY } from "../model-label-key.ts";
import { byAnnotation } from "./by-annotation.ts";

export const trl: WrittenFormat = {
  extension: "jsonl",
  mediaType: "application/x-ndjson",
  unit: "annotation",
  omits: ["kinds", "remarks"],
  createWriter: (options) => byAnnotation((record, annotation) => serialiseRows(record, annotation, options)),
};

function serialiseRows(record: SolutionRecord, annotation: AnnotationRecord, options: WriteOptions): string {
  const steps = record.steps ?? [];
  const texts = steps.map(stepText);
  // A trace's prompt is all that comes before the first assistant turn.
  const first = Math.max(steps.findIndex(takesRating), 0);
  const prompt = first > 0 ? texts.slice(0, first).join("\n\n") : record.problem;
  const modelFlag = annotation.kind === "model" ? { [MODEL_LABEL_KEY]: true } : {};
  const serialise = (completions: string[], labels: boolean[]): string =>
    `${JSON.stringify({ prompt, completions, labels, ...modelFlag })}\n`;
  const isGood = (rating: Rating): boolean =>
    rating === 1 || (rating === 0 && options.neutral === "positive");

  const completions: string[] = [];
  const labels: boolean[] = [];
  let alternativeRows = "";
  /** Every completion needs a label, so unrated steps go in front of the next rated one. */
  let unrated = "";
  for (const [index, label] of annotation.labels.steps.entries()) {
    if (index < first) continue;
    const text = texts[index];
    const isWritten = text !== undefined && label.written === text;
    if (options.alternatives) {
      const written =
        label.written === undefined || isWritten ? [] : [{ text: label.written, rating: 1 as const }];
      for (const other of [...(label.alternatives ?? []), ...written]) {
        if (other.rating === null) continue;
        alternativeRows += serialise(
          [...completions, unrated + other.text],
          [...labels, isGood(other.rating)],
        );
      }
    }
    if (text === undefined) break;
    const rating = label.rating ?? (isWritten ? 1 : null);
    if (rating === null) {
      unrated += `${text}\n\n`;
      continue;
    }
    completions.push(unrated + text);
    labels.push(isGood(rating));
    unrated = "";
  }
  return (completions.length > 0 ? serialise(completions, labels) : "") + alternativeRows;
}
