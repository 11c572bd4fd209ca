import { type AnnotationRecord, firstErrorOf, type SolutionRecord, stepText } from "@stepmark/core";
import type { FileWriter, WrittenFormat } from "../contract.ts";
import { isObject } from "../json/parse-json.ts";
import { MODEL_LABEL_KEY } from "../model-label-key.ts";
import { byAnnotation } from "./by-annotation.ts";

export const processBench: WrittenFormat = {
  extension: "json",
  mediaType: "application/json",
  unit: "annotation",
  omits: ["kinds", "remarks"],
  createWriter,
};

function createWriter(): FileWriter {
  let count = 0;
  const writer = byAnnotation((record, annotation) => {
    const element = toElement(record, annotation);
    if (!element) return "";
    return `${count++ > 0 ? "," : ""}\n  ${JSON.stringify(element, null, 2).replaceAll("\n", "\n  ")}`;
  }, "[");
  return { ...writer, tail: () => "\n]\n" };
}

export function toElement(record: SolutionRecord, { labels, kind, source }: AnnotationRecord): object | null {
  const label = firstErrorOf(labels);
  if (label === null || !record.steps?.length) return null;
  const [sample] = record.samples;
  const own = source?.format === "processbench" && isObject(source.fields) ? source.fields : {};
  const { id, generator, final_answer_correct, ...unknown } = {
    generator: sample.metadata.generator ?? null,
    final_answer_correct: sample.isCorrect,
    ...own,
    id: own.id ?? sample.id,
  };
  const steps = record.steps.map(stepText);
  const known = { id, generator, problem: record.problem, steps, final_answer_correct, label };
  // Spread twice: the known keys come first, and no unknown key can replace one.
  return { ...known, ...unknown, ...known, ...(kind === "model" && { [MODEL_LABEL_KEY]: true }) };
}
