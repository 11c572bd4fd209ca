import { type AnnotationKind, FINISH_REASONS, type JsonObject, type SolutionRecord } from "@stepmark/core";
import type { Row } from "../containers/container.ts";
import { findPatches } from "../json/patches.ts";
import { isCanonical } from "../prm800k/is-canonical.ts";
import { chosenPath, readStep, toLabelAndLayout } from "../prm800k/read-step.ts";
import { serialiseLine } from "../prm800k/serialise-line.ts";
import type { Prm800kSource } from "../prm800k/source.ts";
import {
  asObject,
  list,
  mapItems,
  nonEmptyText,
  object,
  optionalFlag,
  optionalInteger,
  optionalNumber,
  optionalText,
  reject,
  text,
  withinStepLimit,
} from "./fields.ts";
import { kindOf, newAnnotation, newSample, newSolution } from "./new-records.ts";
import type { Reader } from "./reader.ts";

const SCREENING = "is_initial_screening_question";
const QUALITY_CONTROL = "is_quality_control_question";
const GENERATED = "question.pre_generated_steps";

export const prm800k: Reader = {
  name: "prm800k",
  title: "PRM800K",
  keys: ["labeler", "timestamp", "generation", QUALITY_CONTROL, SCREENING, "question", "label"],
  // A record is exported byte for byte, so its problem must stay as it is.
  defaults: { fields: { context: null } },
  matches: (record) => asObject(record.question)?.problem !== undefined,
  open: () => ({ read }),
};

function read(row: Row): SolutionRecord {
  const { value } = row;
  const question = object(value.question, "question");
  const label = object(value.label, "label");
  const problem = nonEmptyText(question.problem, "question.problem");
  const fileSteps = mapItems(
    withinStepLimit(list(label.steps, "label.steps"), "label.steps"),
    "label.steps",
    readStep,
  );
  const generated = withinStepLimit(list(question.pre_generated_steps ?? [], GENERATED), GENERATED);
  const phase = generated.length > 0 ? 2 : 1;
  const texts =
    phase === 2 ? mapItems(generated, GENERATED, (step) => text(step, "")) : chosenPath(fileSteps);

  const own = readQuestion(question);
  const source: Prm800kSource = { format: "prm800k", phase, question: own };
  const parsed = fileSteps.map((step, index) => toLabelAndLayout(step, texts[index], phase));
  parsed.forEach(({ layout }, index) => {
    if (!layout) return;
    source.steps ??= {};
    source.steps[index] = layout;
  });

  const finishReason =
    FINISH_REASONS.find((reason) => reason === label.finish_reason) ??
    reject(label.finish_reason, "label.finish_reason", `one of ${FINISH_REASONS.join(", ")}`);
  const time = optionalNumber(label.total_time, "label.total_time");
  const generation = optionalInteger(value.generation, "generation");
  const annotation = newAnnotation({
    labeler: nonEmptyText(value.labeler, "labeler"),
    labels: { steps: parsed.map((step) => step.label), finishReason },
    kind: readKind(value),
    timestamp: optionalText(value.timestamp, "timestamp"),
    activeMs: time === null ? null : Math.round(time) + 0,
    generation,
    source: source as JsonObject,
  });

  const json = row.text ?? JSON.stringify(value);
  if (parsed.some((step) => step.reworded) || !isCanonical(value, json, own.pre_generated_verifier_score)) {
    // An export fills in a missing timestamp, so a null one needs a patch too.
    const plain = serialiseLine(
      problem,
      texts,
      { ...annotation, timestamp: annotation.timestamp ?? "" },
      source,
    );
    const patches = findPatches(plain, json);
    if (patches.length > 0) source.patches = patches;
  }

  return newSolution({
    problem,
    expectedAnswer: own.ground_truth_answer ?? null,
    referenceSolution: own.ground_truth_solution ?? null,
    steps: texts.map((step) => ({ text: step })),
    samples: [
      newSample({
        answer: own.pre_generated_answer ?? null,
        verifierScore: own.pre_generated_verifier_score ?? null,
      }),
    ],
    generation: generation !== null && generation >= 0 ? generation : null,
    annotations: [annotation],
  });
}

function readQuestion(question: JsonObject): Prm800kSource["question"] {
  const own: Prm800kSource["question"] = {};
  for (const key of ["ground_truth_solution", "ground_truth_answer", "pre_generated_answer"] as const) {
    const value = optionalText(question[key], `question.${key}`);
    if (value !== null) own[key] = value;
  }
  const score = optionalNumber(
    question.pre_generated_verifier_score,
    "question.pre_generated_verifier_score",
  );
  if (score !== null) own.pre_generated_verifier_score = score + 0;
  return own;
}

function readKind(record: JsonObject): AnnotationKind {
  if (kindOf(record) === "model") return "model";
  if (optionalFlag(record[SCREENING], SCREENING)) return "screening";
  return optionalFlag(record[QUALITY_CONTROL], QUALITY_CONTROL) ? "gold" : "work";
}
