import {
  type AnnotationRecord,
  firstErrorOf,
  type Labels,
  NO_ERROR,
  type SolutionRecord,
  type StepLabel,
  type StepRecord,
  type ToolDefinition,
  takesRating,
} from "@stepmark/core";
import type { WrittenFormat } from "../contract.ts";
import { MODEL_LABEL_KEY } from "../model-label-key.ts";
import { asObject } from "../readers/fields.ts";
import { byAnnotation } from "./by-annotation.ts";

export const messages: WrittenFormat = {
  extension: "jsonl",
  mediaType: "application/x-ndjson",
  unit: "annotation",
  omits: ["kinds", "marks"],
  keepsImages: true,
  createWriter: () => byAnnotation(serialise),
};

function serialise(record: SolutionRecord, { labels, labeler, kind }: AnnotationRecord): string {
  const {
    problem,
    steps,
    images,
    samples: [sample],
  } = record;
  if (!steps?.some(takesRating)) return "";
  const isTrace = steps.some((step) => step.role);
  const noted = stepOfNote(labels);
  const turns = steps.flatMap((step, index) =>
    writeStep(step, labels.steps[index], index === noted ? labels.reason : undefined).map((message) => ({
      ...message,
      step: index,
    })),
  );
  const line = {
    id: sample.id,
    problem,
    images,
    ground_truth_answer: sample.expectedAnswer ?? record.expectedAnswer,
    messages: isTrace ? turns : [{ role: "user", content: problem, step: null }, ...turns],
    tools: record.tools?.map(writeTool),
    first_error: firstErrorOf(labels),
    finish_reason: labels.finishReason,
    note: labels.reason,
    outcome: labels.outcome,
    labeler,
    is_correct: sample.isCorrect,
    metadata: Object.keys(sample.metadata).length > 0 ? sample.metadata : undefined,
    [MODEL_LABEL_KEY]: kind === "model" || undefined,
  };
  return `${JSON.stringify(line)}\n`;
}

/** A note explains the verdict, so it goes with the first error, or with the last rated turn where there is none. */
export function stepOfNote(labels: Labels): number | null {
  const firstError = firstErrorOf(labels);
  return firstError === NO_ERROR ? labels.steps.findLastIndex(({ rating }) => rating !== null) : firstError;
}

/** Each of a step's tool results is a message of its own, as OpenAI's API has it. */
function writeStep(step: StepRecord, label: StepLabel | undefined, note: string | undefined): object[] {
  const { role = "assistant", text, thinking, toolCalls, toolResults = [], images } = step;
  const speaker = { agent: step.agent, parent_call_id: step.parentCallId };
  const results = toolResults.map((result) => ({
    role: "tool",
    content: result.text,
    tool_call_id: result.callId,
    name: result.name,
    is_error: result.isError ?? false,
    images: result.images,
    ...speaker,
  }));
  const comment = label?.comment ?? note;
  const isOnlyResults =
    role === "tool" && results.length > 0 && !(text || thinking || toolCalls || images || comment);
  const own = {
    role,
    content: text,
    reasoning_content: thinking,
    tool_calls: toolCalls?.map(({ id, ...call }) => ({ id, type: "function", function: call })),
    images,
    ...speaker,
    rating: takesRating(step) ? (label?.rating ?? null) : undefined,
    comment,
  };
  return isOnlyResults ? results : [own, ...results];
}

function writeTool({ name, description, parameters }: ToolDefinition): object {
  return {
    type: "function",
    function: { name, description, parameters: asObject(parameters) ?? parameters },
  };
}
