import { describeFirstError, type Json, type JsonObject, type SolutionRecord } from "@stepmark/core";
import { MODEL_LABEL_KEY } from "../model-label-key.ts";
import { valueAt } from "../nested-paths.ts";
import { asList, FieldError, omit, optionalId } from "../readers/fields.ts";
import { FILE_LABELERS } from "../readers/file-labelers.ts";
import { kindOf, newAnnotation } from "../readers/new-records.ts";
import { mapRecords, type ReadRow } from "../readers/reader.ts";
import type { LabelMapping } from "./map-labels.ts";
import { labelsOf, readFirstError, readRatings } from "./read-labels.ts";

/** As long as a comment may be. */
const MAX_REASON = 5000;

/** Wraps a reader so that the mapped columns become an annotation. `reasonColumn` explains the first error. */
export function withLabels(read: ReadRow, { fields, reading }: LabelMapping, reasonColumn?: string): ReadRow {
  const { firstError = "", ratings = "" } = fields;
  const columns = [...Object.values(fields), MODEL_LABEL_KEY];

  function label(record: SolutionRecord, value: JsonObject): SolutionRecord {
    const { steps } = record;
    if (!steps)
      throw new FieldError(ratings || firstError, "is mapped as labels, but the record has no solution");
    const rated = ratings ? readRatings(value[ratings], ratings, steps, reading.zeroMeans) : [];
    const named = firstError ? readFirstError(value[firstError], firstError, steps, reading) : [];
    const [byRatings, byFirstError] = [labelsOf(rated, steps), labelsOf(named, steps)];
    if (byRatings && byFirstError && rated.indexOf(-1) !== named.indexOf(-1)) {
      const [given, found] = [named, rated].map((each) => describeFirstError(each.indexOf(-1)));
      throw new FieldError(firstError, `means ${given}, but "${ratings}" has ${found} as the first error`);
    }
    // Where both are given, the ratings say more of the steps, and the first error gives the verdict.
    const labels = byFirstError ? { ...byFirstError, steps: (byRatings ?? byFirstError).steps } : byRatings;
    if (!labels) return record;
    const [reason] = reasonColumn ? (asList(value[reasonColumn]) ?? [value[reasonColumn]]) : [];
    const wrongStep = labels.steps.find((step) => step.rating === -1);
    if (wrongStep && typeof reason === "string" && reason.trim() && reason.length <= MAX_REASON)
      wrongStep.comment = reason;
    const annotation = newAnnotation({ labeler: labelerOf(value), kind: kindOf(value), labels });
    return { ...record, annotations: [...record.annotations, annotation] };
  }

  /** On a line of several samples, a label column has an item for each. */
  function shareOf(value: JsonObject, index: number, count: number): JsonObject {
    const shares = Object.values(fields).flatMap((column): [string, Json][] => {
      if ((value[column] ?? null) === null) return [];
      const items = asList(value[column]);
      if (items?.length !== count)
        throw new FieldError(column, `must be a list of ${count}, one for each sample`);
      return [[column, items[index] ?? null]];
    });
    return { ...omit(value, Object.values(fields)), ...Object.fromEntries(shares) };
  }

  return ({ place, value }) =>
    mapRecords(read({ place, value: omit(value, columns) }), (record, among) =>
      label(record, among ? shareOf(value, among.index, among.count) : value),
    );
}

function labelerOf(value: JsonObject): string {
  const name = valueAt(value, "labeler") ?? valueAt(value, "annotator");
  return (typeof name === "object" ? null : optionalId(name, "labeler")) ?? FILE_LABELERS.mapped;
}
