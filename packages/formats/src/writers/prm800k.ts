import { type AnnotationRecord, type SolutionRecord, stepText } from "@stepmark/core";
import type { WrittenFormat } from "../contract.ts";
import { applyPatches } from "../json/patches.ts";
import { asciiOnly } from "../json/python-dumps.ts";
import { serialiseLine } from "../prm800k/serialise-line.ts";
import type { Prm800kSource } from "../prm800k/source.ts";
import { byAnnotation } from "./by-annotation.ts";

export const prm800k: WrittenFormat = {
  extension: "jsonl",
  mediaType: "application/x-ndjson",
  unit: "annotation",
  omits: ["remarks"],
  createWriter: () => byAnnotation((record, annotation) => `${asciiOnly(serialise(record, annotation))}\n`),
};

function serialise(record: SolutionRecord, annotation: AnnotationRecord): string {
  const steps = (record.steps ?? []).map(stepText);
  if (annotation.source?.format === "prm800k") {
    // The prm800k reader builds this source and the stepmark reader validates it, so the cast is safe.
    const source = annotation.source as Prm800kSource;
    const line = serialiseLine(record.problem, steps, annotation, source);
    return source.patches ? applyPatches(line, source.patches) : line;
  }
  const [sample] = record.samples;
  const isScreeningOrPractice = annotation.kind === "screening" || annotation.kind === "practice";
  // The format ends at the last step that has a rating or a text, and has no place for a later comment.
  const { labels } = annotation;
  const last = labels.steps.findLastIndex(
    (step) => step.rating !== null || step.alternatives?.length || step.written !== undefined,
  );
  const rated = { ...annotation, labels: { ...labels, steps: labels.steps.slice(0, last + 1) } };
  return serialiseLine(record.problem, steps, isScreeningOrPractice ? { ...rated, generation: -1 } : rated, {
    format: "prm800k",
    phase: 2,
    question: {
      ground_truth_solution: record.referenceSolution ?? undefined,
      ground_truth_answer: sample.expectedAnswer ?? record.expectedAnswer ?? undefined,
      pre_generated_answer: sample.answer ?? undefined,
      pre_generated_verifier_score: sample.verifierScore ?? undefined,
    },
  });
}
