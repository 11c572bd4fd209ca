import type { AnnotationRecord, SolutionRecord } from "@stepmark/core";
import type { FileWriter } from "../contract.ts";

/** A writer that needs no closing text, and spells each annotation by itself. */
export function byAnnotation(
  spell: (record: SolutionRecord, annotation: AnnotationRecord) => string,
  head = "",
): FileWriter {
  return {
    head,
    write: (record) => record.annotations.map((annotation) => spell(record, annotation)).join(""),
    tail: () => "",
  };
}
