import {
  type Json,
  type LabelReading,
  type Labels,
  NO_ERROR,
  plural,
  type Rating,
  type Step,
  takesRating,
} from "@stepmark/core";
import { LIMITS } from "../limits.ts";
import {
  asList,
  asObject,
  FieldError,
  isBlank,
  mapItems,
  optionalInteger,
  reject,
} from "../readers/fields.ts";
import { labelList, readRating, spellingOf, type ZeroMeaning } from "./spellings.ts";

/** From the first step. Null where a step is unrated. */
export type Ratings = (Rating | null)[];

/** Ratings from an object whose keys are the steps' indexes, from 0. */
export function readRatingsByIndex(value: Json | undefined, field: string, zeroMeans: ZeroMeaning): Ratings {
  const byIndex = asObject(value) ?? reject(value, field, "a list of ratings");
  const given: Json[] = [];
  for (const [key, rating] of Object.entries(byIndex)) {
    if (!/^\d+$/.test(key) || Number(key) >= LIMITS.stepsPerSolution)
      throw new FieldError(
        field,
        `has the key ${JSON.stringify(key.slice(0, 40))}, which is not a step's index`,
      );
    given[Number(key)] = rating;
  }
  return mapItems(Array.from(given), field, (rating) => readRating(rating, zeroMeans));
}

/** Throws where a rating is of a step that is not there or takes none. */
function checkRatedSteps(ratings: Ratings, field: string, steps: readonly Step[]): Ratings {
  for (const [index, rating] of ratings.entries()) {
    const step = steps[index];
    if (rating === null || (step && takesRating(step))) continue;
    const why = step
      ? `a ${step.role} turn, which takes no rating`
      : `past the last of ${plural(steps.length, "step")}`;
    throw new FieldError(field, `rates index ${index}, which is ${why}`);
  }
  return ratings.slice(0, steps.length);
}

/** A list has a rating for each step, or for each of a trace's assistant turns. It may stop at an error. */
export function readRatings(
  value: Json | undefined,
  field: string,
  steps: readonly Step[],
  zeroMeans: ZeroMeaning,
): Ratings {
  if (isBlank(value)) return [];
  const items = labelList(value);
  if (!items) return checkRatedSteps(readRatingsByIndex(value, field, zeroMeans), field, steps);
  const given = mapItems(items, field, (item) => readRating(item, zeroMeans));
  if (given.length === 0 || given.length === steps.length) return checkRatedSteps(given, field, steps);
  const rated = steps.filter(takesRating).length;
  if (given.length > rated || (given.length < rated && given.at(-1) !== -1)) {
    const ofThem = rated < steps.length ? `, of which ${rated} take a rating` : "";
    throw new FieldError(
      field,
      `has ${plural(given.length, "rating")}, but the solution has ${plural(steps.length, "step")}${ofThem}`,
    );
  }
  let next = 0;
  return steps.map((step) => (takesRating(step) ? (given[next++] ?? null) : null));
}

/** One number is the first error, and the steps after it are unrated. A list names all the wrong steps. */
export function readFirstError(
  value: Json | undefined,
  field: string,
  steps: readonly Step[],
  { countFrom, blankMeans }: LabelReading,
): Ratings {
  const spelling = spellingOf(value);
  if (value === undefined || (spelling === "blank" && blankMeans === "unlabelled")) return [];
  const indexOf = (item: Json, name: string): number => {
    const digits = typeof item === "string" ? item.replace(/^\s*step\s*/i, "") : item;
    const index = (optionalInteger(digits, name) ?? NO_ERROR) - countFrom;
    if (index < NO_ERROR - countFrom || index >= steps.length)
      reject(
        item,
        name,
        `a step's number from ${countFrom} to ${steps.length - 1 + countFrom}, or -1 for no error`,
      );
    return Math.max(index, NO_ERROR);
  };
  const all = asList(value);
  const wrong = all
    ? mapItems(all, field, (item) =>
        isBlank(item) ? reject(item, "", "a step's number") : indexOf(item, ""),
      )
    : [spelling === "none" ? NO_ERROR : indexOf(value, field)];
  const end = all || wrong[0] === NO_ERROR ? steps.length : (wrong[0] ?? 0) + 1;
  const ratings = steps
    .slice(0, end)
    .map((step, index) => (wrong.includes(index) ? -1 : takesRating(step) ? 1 : null));
  return checkRatedSteps(ratings, field, steps);
}

/** Null where no step is rated. Without an error there is a verdict only if every step is rated. */
export function labelsOf(ratings: Ratings, steps: readonly Step[]): Labels | null {
  const end = ratings.findLastIndex((rating) => rating !== null) + 1;
  if (end === 0) return null;
  const labelled = ratings.slice(0, end).map((rating) => ({ rating }));
  if (ratings.includes(-1)) return { steps: labelled, finishReason: "found_error" };
  if (steps.every((step, index) => !takesRating(step) || (ratings[index] ?? null) !== null))
    return { steps: labelled, finishReason: "solution" };
  return { steps: labelled, finishReason: "give_up", reason: "The file left some steps unrated." };
}
