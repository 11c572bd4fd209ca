import {
  carriedRulesSchema,
  type Json,
  type JsonObject,
  PROTOCOLS,
  type Protocol,
  type SampleRecord,
  type SolutionRecord,
  type StepRecord,
  takesRating,
  toolDefinitionSchema,
} from "@stepmark/core";
import { z } from "zod";
import { findColumn } from "../column-names.ts";
import type { Row } from "../containers/container.ts";
import { isObject } from "../json/parse-json.ts";
import { readAnnotation } from "../stepmark/annotations.ts";
import { GOLD_KEYS, readGold } from "../stepmark/gold.ts";
import { LINE_KEYS, readExtra, SAMPLE_KEYS } from "../stepmark/keys.ts";
import { ignoringNulls, parseField } from "../stepmark/parse-field.ts";
import { readScorer } from "../stepmark/scorers.ts";
import { readStep } from "../stepmark/steps.ts";
import { COLUMN_ALIASES, hasColumn } from "./column-mapping.ts";
import {
  asExtra,
  asList,
  FieldError,
  isBlank,
  list,
  mapItems,
  nonEmptyText,
  object,
  omit,
  omitUndefined,
  optionalFlag,
  optionalId,
  optionalInteger,
  optionalNumber,
  optionalText,
  stepList,
} from "./fields.ts";
import type { Reader } from "./reader.ts";
import { hasScores, ONLY_SCORES } from "./scores.ts";

const toolsSchema = ignoringNulls(z.array(toolDefinitionSchema.strict())).optional();
const placementSchema = z.enum(["pool", "queue", "withdrawn"]).optional();
export const labelledUnderSchema = ignoringNulls(
  carriedRulesSchema.extend({ protocol: z.enum(PROTOCOLS).optional() }),
  ["leader"],
).optional();

export const stepmark: Reader = {
  name: "stepmark",
  title: "Stepmark",
  keys: LINE_KEYS,
  findsLabels: true,
  matches,
  open: ({ firstRows }) => ({
    read: readStepmark,
    protocol: protocolOf(firstRows),
  }),
};

function matches(record: JsonObject, columns: string[]): boolean {
  // A line with only scores matches, so that its error can point to --scorer.
  if (!hasColumn(record, COLUMN_ALIASES.problem)) return hasScores(record) && !("steps" in record);
  if (!("problem" in record)) return false;
  if (Array.isArray(record.annotations)) return "steps" in record;
  // A table that has another name for the expected answer would lose it here.
  const isTable =
    !findColumn(columns, ["gold", "ground_truth_answer"]) &&
    findColumn(columns, COLUMN_ALIASES.expectedAnswer);
  return !isTable && asList(record.steps) !== undefined;
}

function protocolOf(rows: JsonObject[]): Protocol {
  const stated = rows
    .map((row) => labelledUnderSchema.safeParse(row.labelled_under).data?.protocol)
    .find(Boolean);
  return stated ?? (rows.some(isTrace) ? "every-step" : "first-error");
}

function isTrace(record: JsonObject): boolean {
  return asList(record.steps)?.some((step) => isObject(step) && Boolean(step.role)) ?? false;
}

function readLabelledUnder(value: Json | undefined, steps: StepRecord[]): SolutionRecord["labelledUnder"] {
  const rules = parseField(labelledUnderSchema, value, "labelled_under");
  for (const [at, index] of (rules?.weighed?.leader?.negative ?? []).entries()) {
    const step = steps[index];
    if (!step || !takesRating(step))
      throw new FieldError(
        `labelled_under.weighed.leader.negative[${at}]`,
        `is ${index}, which is not the index of a step that takes a rating`,
      );
  }
  // The first of them is taken as the first error.
  rules?.weighed?.leader?.negative.sort((a, b) => a - b);
  return rules;
}

export function readStepmark({ value }: Row): SolutionRecord {
  if (!("problem" in value) && !("steps" in value) && hasScores(value))
    throw new FieldError(null, ONLY_SCORES);
  const problem = nonEmptyText(value.problem, "problem");
  const steps = readSteps(value);
  const gold = isBlank(value.gold) ? undefined : object(value.gold, "gold");
  const sample = readSample(value, value.images === null ? [...LINE_KEYS, "images"] : LINE_KEYS);
  const unknownGoldKeys = omit(gold ?? {}, GOLD_KEYS);
  if (Object.keys(unknownGoldKeys).length > 0) sample.extra = { ...sample.extra, gold: unknownGoldKeys };
  const others = mapItems(list(value.other_samples ?? [], "other_samples"), "other_samples", (other) =>
    readSample(object(other, ""), SAMPLE_KEYS),
  );
  return omitUndefined<SolutionRecord>({
    problem,
    expectedAnswer: optionalText(value.ground_truth_answer, "ground_truth_answer"),
    referenceSolution: optionalText(value.ground_truth_solution, "ground_truth_solution"),
    steps,
    tools: parseField(toolsSchema, value.tool_definitions ?? undefined, "tool_definitions"),
    patch: optionalText(value.final_patch, "final_patch") ?? undefined,
    samples: [sample, ...others],
    generation: optionalInteger(value.generation, "generation"),
    placement: parseField(placementSchema, value.placement ?? undefined, "placement"),
    labelledUnder: readLabelledUnder(value.labelled_under ?? undefined, steps ?? []),
    heldOut: optionalFlag(value.held_out, "held_out") || undefined,
    gold: gold && readGold(gold, steps ?? []),
    annotations: mapItems(list(value.annotations ?? [], "annotations"), "annotations", (annotation) =>
      readAnnotation(annotation, steps?.length ?? 0),
    ),
  });
}

/** An export, known by its `annotations`, can hold a problem alone or a give-up that chose no step. */
function readSteps(record: JsonObject): StepRecord[] | null {
  if ("annotations" in record) {
    if (record.steps === null) return null;
    if (asList(record.steps)?.length === 0) return [];
  }
  return mapItems(stepList(record.steps, "steps"), "steps", readStep);
}

function readSample(record: JsonObject, known: readonly string[]): SampleRecord {
  return omitUndefined({
    id: optionalId(record.id, "id"),
    answer: optionalText(record.answer, "answer"),
    isCorrect: optionalFlag(record.is_correct, "is_correct"),
    verifierScore: optionalNumber(record.verifier_score, "verifier_score"),
    metadata: object(record.metadata ?? {}, "metadata"),
    expectedAnswer:
      optionalText(record.sample_ground_truth_answer, "sample_ground_truth_answer") ?? undefined,
    scores: isBlank(record.scorers)
      ? undefined
      : mapItems(list(record.scorers, "scorers"), "scorers", readScorer),
    ...asExtra(readExtra(record, known)),
  });
}
