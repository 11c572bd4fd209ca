import { type JsonObject, type Outcome, UserError } from "@stepmark/core";
import { findColumn } from "../../column-names.ts";
import type { ScoresAlone } from "../../contract.ts";
import { labelsOf, type Ratings, readRatings, readRatingsByIndex } from "../../labels/read-labels.ts";
import { readRating } from "../../labels/spellings.ts";
import { asObject, isBlank, mapItems, omit, optionalId, optionalInteger, reject } from "../fields.ts";
import { FILE_LABELERS } from "../file-labelers.ts";
import { newAnnotation } from "../new-records.ts";
import type { Reader } from "../reader.ts";
import { readTrace, trace } from "../trace.ts";

const KEYS = [
  "question",
  "data_source",
  "query_index",
  "sample_index",
  "step_labels",
  "final_label",
  "explanations",
];
const OUTCOMES: Record<string, Outcome> = { 1: "correct", 0: "unclear", "-1": "incorrect" };

/** A file holds labelled traces, or labels alone, or a model rater's labels. The last two join stored traces. */
export const agentProcessBench: Reader = {
  name: "agentprocessbench",
  title: "AgentProcessBench",
  keys: [...trace.keys, ...KEYS],
  defaults: { fields: { context: null } },
  matches: (record, columns) =>
    "query_index" in record && "sample_index" in record && findColumn(columns, ["step_labels"]) !== undefined,
  open: ({ options: { scorer, labelsBy }, firstRows }) => ({
    protocol: "every-step",
    hasScores: firstRows.some((row) => isBlank(row.messages) || "explanations" in row),
    read({ place, value }) {
      const sampleId = idOf(value);
      const isRater = "explanations" in value;
      if (isRater && !scorer && !labelsBy) {
        const message =
          "The file holds a model's ratings of AgentProcessBench. Name the model as their scorer (--scorer).";
        throw new UserError("scorer-needed", message);
      }
      const [final] = mapItems([value.final_label ?? null], "final_label", (label) =>
        readRating(label, "neutral"),
      );
      const outcome = OUTCOMES[String(final)];
      if (isRater || isBlank(value.messages)) {
        const ratings = readRatingsByIndex(value.step_labels ?? {}, "step_labels", "neutral");
        if (scorer) return scoresOf(sampleId, scorer, ratings, value);
        return {
          sampleId,
          ratings,
          outcome,
          labeler: labelerOf(value),
          kind: labelsBy === "model" ? "model" : "work",
        };
      }
      const given = { id: sampleId, is_correct: final ? final === 1 : null };
      const question =
        typeof value.question === "string" && value.question.trim() ? value.question : undefined;
      const used = ["step_labels", "final_label", ...(question ? ["question"] : [])];
      const read = readTrace({ place, value: { ...omit(value, used), ...given } });
      // The first message wraps the question in instructions that all traces share.
      const record = question ? { ...read, problem: question, formerProblem: read.problem } : read;
      const steps = record.steps ?? [];
      const labels = labelsOf(readRatings(value.step_labels, "step_labels", steps, "neutral"), steps);
      if (!labels) return record;
      const annotation = newAnnotation({
        labeler: labelerOf(value),
        labels: { ...labels, ...(outcome && { outcome }) },
      });
      return { ...record, annotations: [annotation] };
    },
  }),
};

function idOf(value: JsonObject): string {
  const source = optionalId(value.data_source, "data_source") ?? optionalId(value.dataset, "dataset") ?? "";
  const indexes = ["query_index", "sample_index"].map(
    (key) => optionalInteger(value[key], key) ?? reject(value[key], key, "a whole number"),
  );
  return [source, ...indexes].join(":");
}

function labelerOf(value: JsonObject): string {
  return optionalId(value.annotator, "annotator") ?? FILE_LABELERS.agentProcessBench;
}

/** A rater is sure of each rating, so it has the chance 1. */
function scoresOf(sampleId: string, scorer: string, ratings: Ratings, value: JsonObject): ScoresAlone {
  const reasons = asObject(asObject(value.explanations)?.steps) ?? {};
  const rationales = ratings.map((_, index) => (typeof reasons[index] === "string" ? reasons[index] : null));
  return {
    sampleId,
    byIndex: true,
    score: {
      scorer,
      kind: "imported",
      ratingProbs: ratings.map((rating) =>
        rating === null ? null : { "-1": 0, "0": 0, "1": 0, [rating]: 1 },
      ),
      rationales: rationales.some(Boolean) ? rationales : null,
      stepScores: null,
      prmScore: null,
      ormScore: null,
      predictedFirstError: null,
    },
  };
}
