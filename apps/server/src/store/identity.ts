import { hash } from "node:crypto";
import { type AnnotationRecord, hasImages, type Image, imagesOfStep, type Step } from "@stepmark/core";

/** 128 bits of SHA-256: a chance collision needs about 2^64 rows. */
function hashOf(value: unknown): Buffer {
  return Buffer.from(hash("sha256", JSON.stringify(value)).slice(0, 32), "hex");
}

// These hashes are stored. Changing what goes into one would make stored rows look new.

export function problemHash(text: string, images: Image[] = []): Buffer {
  return hashOf(images.length > 0 ? [text, images.map(({ url }) => url)] : text);
}

/** A solution is its problem, its steps and their pictures. Alternatives and unknown keys are no part of that. */
export function solutionHash(problem: string, steps: Step[], images: Image[] = []): Buffer {
  const text = textHash(problem, steps);
  if (!hasImages({ images, steps })) return text;
  const urls = [images, ...steps.map(imagesOfStep)].map((each) => each.map(({ url }) => url));
  return hashOf([text.toString("hex"), urls]);
}

/** The hash of a solution that has no pictures, or was stored before they counted. */
export function textHash(problem: string, steps: readonly Step[]): Buffer {
  const identity = ({ text, role, thinking, toolCalls, toolResults }: Step): unknown =>
    role || thinking || toolCalls || toolResults
      ? [
          text,
          role,
          thinking,
          toolCalls?.map((call) => [call.name, call.arguments]),
          toolResults?.map((result) => result.text),
        ]
      : text;
  return hashOf([problem, steps.map(identity)]);
}

export function annotationHash({
  labeler,
  timestamp,
  kind,
  generation,
  activeMs,
  labels,
  source,
}: AnnotationRecord): Buffer {
  return hashOf([labeler, timestamp, kind, generation, activeMs, labels, source]);
}

/** Uniform in [0, 1), and the same wherever the solution is imported. */
export function drawOf(solutionHash: Buffer): number {
  return solutionHash.readUInt32BE(12) / 2 ** 32;
}
