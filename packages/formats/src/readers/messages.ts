import {
  imageSchema,
  type Labels,
  labelsSchema,
  type SolutionRecord,
  STEP_ROLES,
  type StepLabel,
  type StepRecord,
  stepLabelSchema,
  takesRating,
} from "@stepmark/core";
import { z } from "zod";
import type { Row } from "../containers/container.ts";
import { isObject } from "../json/parse-json.ts";
import { MODEL_LABEL_KEY } from "../model-label-key.ts";
import { ignoringNulls, parseField } from "../stepmark/parse-field.ts";
import { readTools } from "../traces/tool-definitions.ts";
import { stepOfNote } from "../writers/messages.ts";
import {
  asExtra,
  asList,
  FieldError,
  list,
  mapItems,
  nonEmptyText,
  object,
  omit,
  omitUndefined,
  optionalFlag,
  optionalId,
  optionalText,
  withinStepLimit,
} from "./fields.ts";
import { kindOf, newAnnotation, newSample, newSolution } from "./new-records.ts";
import type { Reader } from "./reader.ts";

const KEYS = [
  "id",
  "problem",
  "images",
  "ground_truth_answer",
  "messages",
  "tools",
  "first_error",
  "finish_reason",
  "note",
  "outcome",
  "labeler",
  "is_correct",
  "metadata",
  MODEL_LABEL_KEY,
];

const callSchema = z.strictObject({
  id: z.string().optional(),
  type: z.literal("function").optional(),
  function: z.strictObject({ name: z.string(), arguments: z.string() }),
});

export const messageSchema = z.object({
  role: z.enum(STEP_ROLES),
  content: z.string().default(""),
  reasoning_content: z.string().optional(),
  tool_calls: z.array(callSchema).optional(),
  tool_call_id: z.string().optional(),
  name: z.string().optional(),
  is_error: z.boolean().optional(),
  images: z.array(imageSchema).optional(),
  agent: z.string().optional(),
  parent_call_id: z.string().optional(),
  rating: stepLabelSchema.shape.rating.default(null),
  comment: stepLabelSchema.shape.comment,
  /** The solution's step that it is part of. The message that poses a plain solution's problem has none. */
  step: z.int().min(0).optional(),
});
const lenientMessageSchema = ignoringNulls(messageSchema);

const verdictSchema = ignoringNulls(
  z.object({
    finish_reason: labelsSchema.shape.finishReason,
    note: labelsSchema.shape.reason,
    outcome: labelsSchema.shape.outcome,
  }),
);

export const messages: Reader = {
  name: "messages",
  title: "Chat messages with ratings",
  keys: KEYS,
  matches: (record) =>
    "finish_reason" in record &&
    (asList(record.messages)?.some((message) => isObject(message) && "step" in message) ?? false),
  defaults: { fields: { context: null } },
  open: ({ firstRows }) => ({
    read,
    protocol: firstRows.some((row) => !posesProblem(asList(row.messages)?.[0]))
      ? "every-step"
      : "first-error",
  }),
};

function posesProblem(message: unknown): boolean {
  return isObject(message) && message.role === "user" && message.step === null;
}

function read({ value }: Row): SolutionRecord {
  const given = list(value.messages, "messages");
  const isPlain = posesProblem(given[0]);
  const steps: StepRecord[] = [];
  const stepLabels: StepLabel[] = [];
  let lastStep: number | undefined;
  mapItems(given, "messages", (item, index) => {
    if (isPlain && index === 0) return;
    const message = parseField(lenientMessageSchema, item, "");
    const { role, content: text, images, rating, comment, tool_call_id: callId, is_error: isError } = message;
    if (rating !== null && !takesRating(message))
      throw new FieldError("rating", `is on a ${role} turn, which takes none`);
    const isResult = role === "tool" && (callId !== undefined || isError !== undefined);
    const used = Object.keys(messageSchema.shape).filter(
      (key) => isResult || key !== "name" || !message.name,
    );
    if (!isResult || message.step === undefined || message.step !== lastStep) {
      steps.push(
        omitUndefined({
          role: isPlain && role === "assistant" ? undefined : role,
          text: isResult ? "" : text,
          images: isResult ? undefined : images,
          thinking: message.reasoning_content,
          toolCalls: message.tool_calls?.map(({ id, function: call }) => omitUndefined({ id, ...call })),
          agent: message.agent,
          parentCallId: message.parent_call_id,
          ...asExtra(omit(object(item, ""), used)),
        }),
      );
      stepLabels.push(omitUndefined({ rating, comment }));
    }
    lastStep = message.step;
    const step = steps.at(-1);
    if (isResult && step) {
      const result = omitUndefined({
        callId,
        name: message.name,
        text,
        isError: isError || undefined,
        images,
      });
      step.toolResults = [...(step.toolResults ?? []), result];
    }
  });
  if (!withinStepLimit(steps, "messages").some(takesRating))
    throw new FieldError("messages", "has no assistant turn, so there is nothing to rate");

  const tools = readTools(value.tools);
  const sample = newSample({
    id: optionalId(value.id, "id"),
    isCorrect: optionalFlag(value.is_correct, "is_correct"),
    metadata: object(value.metadata ?? {}, "metadata"),
    ...asExtra(omit(value, KEYS)),
  });
  const labeler = nonEmptyText(value.labeler, "labeler");
  return newSolution({
    problem: nonEmptyText(value.problem, "problem"),
    expectedAnswer: optionalText(value.ground_truth_answer, "ground_truth_answer"),
    steps,
    ...(tools.length > 0 && { tools }),
    samples: [sample],
    annotations: [
      newAnnotation({
        labeler,
        kind: kindOf(value),
        labels: readLabels(value, stepLabels),
        source: { format: "messages" },
      }),
    ],
  });
}

function readLabels({ finish_reason, note, outcome }: Row["value"], all: StepLabel[]): Labels {
  const verdict = parseField(verdictSchema, { finish_reason, note, outcome }, "");
  const steps = all.slice(0, all.findLastIndex(({ rating, comment }) => rating !== null || comment) + 1);
  const labels = omitUndefined({
    steps,
    finishReason: verdict.finish_reason,
    reason: verdict.note,
    outcome: verdict.outcome,
  });
  const noted = steps[stepOfNote(labels) ?? -1];
  if (noted && noted.comment === labels.reason) delete noted.comment;
  return labels;
}
