import {
  GOLD_USES,
  goldVerdictSchema,
  type Json,
  type JsonObject,
  NO_ERROR,
  type SolutionRecord,
  type Step,
  takesRating,
} from "@stepmark/core";
import { z } from "zod";
import { asList, FieldError, list, mapItems, omitUndefined } from "../readers/fields.ts";
import { firstErrorIndex } from "../readers/new-records.ts";
import { parseField } from "./parse-field.ts";

type Gold = NonNullable<SolutionRecord["gold"]>;

export const GOLD_KEYS = ["first_error", "negative_steps", "explanation", "use"];

const useSchema = z.enum(GOLD_USES).optional();

export function readGold(gold: JsonObject, steps: Step[]): Gold {
  const ratedStep = (value: Json | undefined, field: string): number => {
    const index = firstErrorIndex(value, field, steps.length);
    const step = steps[index];
    if (step && !takesRating(step))
      throw new FieldError(field, `names a ${step.role} turn, which takes no rating`);
    return index;
  };
  const given = asList(gold.first_error);
  if (given?.length === 0) throw new FieldError("gold.first_error", "is empty; write [-1] for no error");
  const firstErrors = given
    ? mapItems(given, "gold.first_error", (value) => ratedStep(value, ""))
    : [ratedStep(gold.first_error, "gold.first_error")];

  const negative = gold.negative_steps ?? undefined;
  const negativeSteps =
    negative === undefined
      ? undefined
      : mapItems(list(negative, "gold.negative_steps"), "gold.negative_steps", (value) =>
          ratedStep(value, ""),
        );
  if (negativeSteps?.includes(NO_ERROR)) {
    throw new FieldError("gold.negative_steps", "holds -1; leave the list empty for no error");
  }
  return omitUndefined({
    firstErrors,
    negativeSteps,
    explanation: parseField(goldVerdictSchema.shape.explanation, gold.explanation ?? "", "gold.explanation"),
    use: parseField(useSchema, gold.use ?? undefined, "gold.use"),
  });
}

export function writeGold({ firstErrors, negativeSteps, explanation, use }: Gold): object {
  return {
    first_error: firstErrors,
    negative_steps: negativeSteps,
    explanation: explanation || undefined,
    use,
  };
}
