/** Reads a sample's score fields. The import checks them against the number of steps. */
import type { Json, JsonObject, RatingProbs, SampleRecord, ScoreRecord } from "@stepmark/core";
import { normaliseName } from "../column-names.ts";
import {
  asExtra,
  asList,
  FieldError,
  isBlank,
  list,
  mapItems,
  object,
  omit,
  optionalInteger,
  optionalNumber,
  reject,
} from "./fields.ts";

/** A scorer's fields. They stay in a sample's `extra` unless the import names the scorer. */
export const SCORE_KEYS = [
  "step_scores",
  "rating_probs",
  "prm_score",
  "orm_score",
  "predicted_first_error",
  "pred_score",
];
const NORMALISED_KEYS = new Set(SCORE_KEYS.map(normaliseName));

export const ONLY_SCORES =
  "holds scores but no problem or steps. To attach them to the stored sample with this line's id, name their scorer (--scorer)";

export function isScoreKey(key: string): boolean {
  return NORMALISED_KEYS.has(normaliseName(key));
}

export function hasScores(record: JsonObject): boolean {
  return Object.keys(record).some(isScoreKey);
}

/** A sum of probabilities can pass 1 by a rounding error. */
const ROUNDING = 1e-6;

function probability(value: Json | undefined, field: string): number | null {
  const number = optionalNumber(value, field);
  if (number === null) return null;
  return number >= 0 && number <= 1 + ROUNDING
    ? Math.min(1, number)
    : reject(value, field, "a probability from 0 to 1");
}

function ratingProbs(value: Json): RatingProbs | null {
  if (isBlank(value)) return null;
  const given = object(value, "");
  const keys = Object.keys(given);
  if (keys.length === 0 || keys.some((key) => !["-1", "0", "1"].includes(key)))
    reject(value, "", 'an object with the keys "-1", "0" and "1"');
  const of = (rating: string): number => probability(given[rating], rating) ?? 0;
  const probs = { "-1": of("-1"), "0": of("0"), "1": of("1") };
  // Three probabilities that are rounded to two places can add up to 1.015.
  if (probs["-1"] + probs["0"] + probs["1"] > 1.02) throw new FieldError("", "adds up to more than 1");
  return probs;
}

export function perStep<T>(value: Json | undefined, field: string, read: (item: Json) => T): T[] | null {
  return isBlank(value) ? null : mapItems(list(value, field), field, read);
}

/** Qwen wraps each outcome score in a list of one. */
function predScore(value: Json | undefined): number | null {
  const items = asList(value) ?? [value];
  if (items.length > 1)
    reject(value, "pred_score", 'one number (a score for each step goes in "step_scores")');
  return optionalNumber(items[0], "pred_score");
}

/** Null where every score field is absent or blank. */
export function readScore(record: JsonObject, scorer: string): ScoreRecord | null {
  const values = {
    stepScores: perStep(record.step_scores, "step_scores", (item) => probability(item, "")),
    ratingProbs: perStep(record.rating_probs, "rating_probs", ratingProbs),
    prmScore: probability(record.prm_score, "prm_score"),
    ormScore: optionalNumber(record.orm_score, "orm_score") ?? predScore(record.pred_score),
    predictedFirstError: optionalInteger(record.predicted_first_error, "predicted_first_error"),
  };
  if (Object.values(values).every((value) => value === null)) return null;
  return { scorer, kind: "imported", ...values, rationales: null };
}

/** Turns the score fields among a sample's unknown keys into a named scorer's scores. */
export function takeScores(sample: SampleRecord, scorer: string): SampleRecord {
  const { extra = {}, ...rest } = sample;
  const score = readScore(extra, scorer);
  // Beside `orm_score`, `pred_score` is not read, so it is kept.
  const taken = SCORE_KEYS.filter((key) => key !== "pred_score" || isBlank(extra.orm_score));
  return {
    ...rest,
    ...asExtra(omit(extra, taken)),
    ...(score && { scores: [...(sample.scores ?? []), score] }),
  };
}
