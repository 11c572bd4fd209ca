/** A sample's `scorers`: its scores from each named scorer. */
import { type Json, nameSchema, SCORER_KINDS, type ScoreRecord } from "@stepmark/core";
import { z } from "zod";
import { object, optionalText } from "../readers/fields.ts";
import { perStep, readScore } from "../readers/scores.ts";
import { parseField } from "./parse-field.ts";

const kindSchema = z.enum(SCORER_KINDS).default("imported");
const NO_SCORES = {
  stepScores: null,
  ratingProbs: null,
  prmScore: null,
  ormScore: null,
  predictedFirstError: null,
};

export function readScorer(value: Json): ScoreRecord {
  const entry = object(value, "");
  const scorer = parseField(nameSchema, entry.name, "name");
  return {
    ...(readScore(entry, scorer) ?? { scorer, ...NO_SCORES }),
    kind: parseField(kindSchema, entry.kind ?? undefined, "kind"),
    rationales: perStep(entry.rationales, "rationales", (item) => optionalText(item, "")),
  };
}

export function writeScorer(score: ScoreRecord): object {
  return {
    name: score.scorer,
    kind: score.kind === "imported" ? undefined : score.kind,
    step_scores: score.stepScores ?? undefined,
    rating_probs: score.ratingProbs ?? undefined,
    prm_score: score.prmScore ?? undefined,
    orm_score: score.ormScore ?? undefined,
    predicted_first_error: score.predictedFirstError ?? undefined,
    rationales: score.rationales ?? undefined,
  };
}
