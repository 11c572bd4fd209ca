import { imageSchema, type Json, STEP_ROLES, type StepRecord, toolCallSchema } from "@stepmark/core";
import { z } from "zod";
import { isObject } from "../json/parse-json.ts";
import { asExtra, omitUndefined, text } from "../readers/fields.ts";
import { liftImages } from "../traces/lift-images.ts";
import { readExtra, STEP_KEYS, writeExtra } from "./keys.ts";
import { ignoringNulls, parseField } from "./parse-field.ts";

const resultSchema = z.strictObject({
  call_id: z.string().optional(),
  name: z.string().optional(),
  text: z.string(),
  is_error: z.boolean().optional(),
  images: z.array(imageSchema).optional(),
});

// Parquet has null where JSON leaves a key out.
export const stepSchema = z.object({
  text: z.string(),
  role: z.enum(STEP_ROLES).nullish(),
  // Earlier releases kept these two as unknown keys, whatever they held.
  agent: z.string().nullish().catch(undefined),
  images: z.array(imageSchema).nullish().catch(undefined),
  parent_call_id: z.string().nullish(),
  thinking: z.string().nullish(),
  tool_calls: ignoringNulls(z.array(toolCallSchema.strict())).nullish(),
  tool_results: ignoringNulls(z.array(resultSchema)).nullish(),
  alternatives: z.array(z.string()).nullish(),
});

export function readStep(value: Json): StepRecord {
  if (!isObject(value)) return { text: text(value, "") };
  const step = parseField(stepSchema, value, "");
  const known = STEP_KEYS.filter((key) => step[key as keyof typeof step] !== undefined);
  return liftImages(
    omitUndefined({
      text: step.text,
      role: step.role ?? undefined,
      agent: step.agent ?? undefined,
      parentCallId: step.parent_call_id ?? undefined,
      images: step.images ?? undefined,
      thinking: step.thinking ?? undefined,
      toolCalls: step.tool_calls ?? undefined,
      toolResults: step.tool_results?.map(({ call_id, name, text, is_error, images }) =>
        omitUndefined({ callId: call_id, name, text, isError: is_error, images }),
      ),
      alternatives: step.alternatives ?? undefined,
      ...asExtra(readExtra(value, known)),
    }),
  );
}

export function writeStep(step: StepRecord): string | object {
  if (Object.keys(step).length === 1) return step.text;
  const written = omitUndefined({
    role: step.role,
    agent: step.agent,
    parent_call_id: step.parentCallId,
    thinking: step.thinking,
    text: step.text,
    images: step.images,
    tool_calls: step.toolCalls,
    tool_results: step.toolResults?.map(({ callId, name, text, isError, images }) => ({
      call_id: callId,
      name,
      text,
      is_error: isError,
      images,
    })),
    alternatives: step.alternatives,
    ...writeExtra(step.extra, STEP_KEYS),
  });
  return Object.keys(written).length === 1 ? step.text : written;
}
