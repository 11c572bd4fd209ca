import {
  ANNOTATION_KINDS,
  type AnnotationRecord,
  faultOfLinks,
  type Json,
  type JsonObject,
  type Labels,
  labelsSchema,
  type RevisionRecord,
  STANDINGS,
  stepLabelSchema,
} from "@stepmark/core";
import { z } from "zod";
import { isObject } from "../json/parse-json.ts";
import { prm800kSourceSchema } from "../prm800k/source.ts";
import { FieldError, omitUndefined } from "../readers/fields.ts";
import { dropAnnotationNulls } from "./annotation-nulls.ts";
import { parseField } from "./parse-field.ts";

const labelSchema = stepLabelSchema.omit({ followsFrom: true }).extend({
  follows_from: stepLabelSchema.shape.followsFrom,
  // An imported written step is not held to the length that the labelling screen allows.
  written: z.string().optional(),
});

export const revisionSchema = z.strictObject({
  timestamp: z.string().nullable().default(null),
  active_ms: z.number().nullable().default(null),
  steps: z.array(labelSchema),
  finish_reason: labelsSchema.shape.finishReason,
  reason: labelsSchema.shape.reason,
  outcome: labelsSchema.shape.outcome,
});

export const annotationSchema = revisionSchema.extend({
  labeler: z.string().min(1),
  kind: z.enum(ANNOTATION_KINDS).default("work"),
  generation: z.int().nullable().default(null),
  standing: z.enum(STANDINGS).default("counted"),
  tie_break: z.boolean().default(false),
  unchecked: z.boolean().default(false),
  suggested_by: z.string().min(1).optional(),
  superseded: z.boolean().default(false),
  contest: z.string().min(1).max(5000).optional(),
  guidelines_version: z.int().nullable().default(null),
  earlier_revisions: z.array(revisionSchema).default([]),
  source: z.custom<JsonObject>(isObject, "expected an object").nullable().default(null),
});

export function readAnnotation(value: Json, stepCount: number): AnnotationRecord {
  const annotation = parseField(annotationSchema, dropAnnotationNulls(value), "");
  if (annotation.source?.format === "prm800k") parseField(prm800kSourceSchema, annotation.source, "source");
  return {
    ...readRevision(annotation, stepCount, ""),
    labeler: annotation.labeler,
    kind: annotation.kind,
    generation: annotation.generation,
    standing: annotation.standing,
    tieBreak: annotation.tie_break,
    unchecked: annotation.unchecked,
    ...(annotation.suggested_by && { suggestedBy: annotation.suggested_by }),
    superseded: annotation.superseded,
    ...(annotation.contest && { contest: annotation.contest }),
    guidelinesVersion: annotation.guidelines_version,
    earlierRevisions: annotation.earlier_revisions.map((revision, index) =>
      readRevision(revision, stepCount, `earlier_revisions[${index}].`),
    ),
    source: annotation.source,
  };
}

function readRevision(
  revision: z.infer<typeof revisionSchema>,
  stepCount: number,
  prefix: string,
): RevisionRecord {
  const { finish_reason: finishReason, reason, outcome } = revision;
  const steps = revision.steps.map(({ follows_from: followsFrom, ...label }) =>
    followsFrom === undefined ? label : { ...label, followsFrom },
  );
  // Phase 1 of PRM800K can have alternatives past the last step, so only a rating there is an error.
  const stray = steps.findIndex((step, index) => index >= stepCount && step.rating !== null);
  if (stray >= 0) {
    throw new FieldError(
      `${prefix}steps[${stray}]`,
      `rates a step that is not there: the solution has ${stepCount}`,
    );
  }
  for (const index of steps.keys()) {
    const fault = faultOfLinks(steps, index, 0);
    if (fault) throw new FieldError(`${prefix}steps[${index}]`, fault);
  }
  return {
    labels: omitUndefined({ steps, finishReason, reason, outcome }),
    timestamp: revision.timestamp,
    activeMs: revision.active_ms,
  };
}

export function writeAnnotation(annotation: AnnotationRecord): object {
  const { kind, standing, earlierRevisions } = annotation;
  return {
    labeler: annotation.labeler,
    kind: kind === "work" ? undefined : kind,
    generation: annotation.generation ?? undefined,
    ...writeRevision(annotation),
    standing: standing === "counted" ? undefined : standing,
    tie_break: annotation.tieBreak || undefined,
    unchecked: annotation.unchecked || undefined,
    suggested_by: annotation.suggestedBy,
    superseded: annotation.superseded || undefined,
    contest: annotation.contest,
    guidelines_version: annotation.guidelinesVersion ?? undefined,
    earlier_revisions: earlierRevisions.length > 0 ? earlierRevisions.map(writeRevision) : undefined,
    source: annotation.source ?? undefined,
  };
}

function writeRevision({ timestamp, activeMs, labels }: RevisionRecord): object {
  return { timestamp: timestamp ?? undefined, active_ms: activeMs ?? undefined, ...writeLabels(labels) };
}

export function writeLabels({ steps, finishReason, reason, outcome }: Labels): object {
  return {
    steps: steps.map(({ followsFrom, ...label }) => ({ ...label, follows_from: followsFrom })),
    finish_reason: finishReason,
    reason,
    outcome,
  };
}
