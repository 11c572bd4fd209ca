import { type AnnotationRecord, type SolutionRecord, stepText } from "@stepmark/core";
import type { WrittenFormat } from "../contract.ts";
import { applyPatches } from "../json/patches.ts";
import { asciiOnly } from "../json/python-spelling.ts";
import type { Prm800kSource } from "../prm800k/source.ts";
import { spellLine } from "../prm800k/spell-line.ts";
import { byAnnotation } from "./by-annotation.ts";

export const prm800k: WrittenFormat = {
  extension: "jsonl",
  mediaType: "application/x-ndjson",
  unit: "annotation",
  createWriter: () => byAnnotation((record, annotation) => `${asciiOnly(spell(record, annotation))}\n`),
};

function spell(record: SolutionRecord, annotation: AnnotationRecord): string {
  const steps = (record.steps ?? []).map(stepText);
  if (annotation.source?.format === "prm800k") {
    // Both readers that can bring such a source in have checked it.
    const source = annotation.source as Prm800kSource;
    const line = spellLine(record.problem, steps, annotation, source);
    return source.patches ? applyPatches(line, source.patches) : line;
  }
  const [sample] = record.samples;
  const isExam = annotation.kind === "screening" || annotation.kind === "practice";
  return spellLine(record.problem, steps, isExam ? { ...annotation, generation: -1 } : annotation, {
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
