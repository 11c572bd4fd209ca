import type { AnnotationRecord, SolutionRecord } from "@stepmark/core";
import type { FileWriter } from "../contract.ts";

/** A writer that needs no closing text, and serialises each annotation separately. */
export function byAnnotation(
  serialise: (record: SolutionRecord, annotation: AnnotationRecord) => string,
  head = "",
): FileWriter {
  return {
    head,
    write: (record) => record.annotations.map((annotation) => serialise(record, annotation)).join(""),
    tail: () => "",
  };
}
