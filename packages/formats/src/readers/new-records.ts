import {
  type AnnotationRecord,
  type Json,
  type JsonObject,
  type Labels,
  NO_ERROR,
  type Rating,
  type SampleRecord,
  type SolutionRecord,
} from "@stepmark/core";
import { MODEL_LABEL_KEY } from "../model-label-key.ts";
import { optionalFlag, optionalInteger, reject } from "./fields.ts";

export function newSample(parts: Partial<SampleRecord>): SampleRecord {
  return { id: null, answer: null, isCorrect: null, verifierScore: null, metadata: {}, ...parts };
}

export function newSolution(
  parts: Pick<SolutionRecord, "problem" | "steps" | "samples"> & Partial<SolutionRecord>,
): SolutionRecord {
  return { expectedAnswer: null, referenceSolution: null, generation: null, annotations: [], ...parts };
}

export function newAnnotation(
  parts: Pick<AnnotationRecord, "labeler" | "labels"> & Partial<AnnotationRecord>,
): AnnotationRecord {
  return {
    kind: "work",
    timestamp: null,
    activeMs: null,
    generation: null,
    standing: "counted",
    tieBreak: false,
    unchecked: false,
    superseded: false,
    guidelinesVersion: null,
    earlierRevisions: [],
    source: null,
    ...parts,
  };
}

export function kindOf(record: JsonObject): "model" | "work" {
  return optionalFlag(record[MODEL_LABEL_KEY], MODEL_LABEL_KEY) ? "model" : "work";
}

export function labelsOfRatings(ratings: Rating[]): Labels {
  return {
    steps: ratings.map((rating) => ({ rating })),
    finishReason: ratings.includes(-1) ? "found_error" : "solution",
  };
}

/** The steps before the first error are positive, and those after it unrated. */
export function labelsOfFirstError(firstError: number, stepCount: number): Labels {
  const length = firstError === NO_ERROR ? stepCount : firstError + 1;
  return labelsOfRatings(Array.from({ length }, (_, index) => (index === firstError ? -1 : 1)));
}

export function firstErrorIndex(value: Json | undefined, field: string, stepCount: number): number {
  const index = optionalInteger(value, field);
  if (index !== null && index >= NO_ERROR && index < stepCount) return index;
  return reject(value, field, `a step's index from 0 to ${stepCount - 1}, or -1 for no error`);
}
