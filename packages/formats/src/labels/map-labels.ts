/** Decides which columns hold labels and how to read them, and says what it had to assume. */
import type { JsonObject, LabelReading } from "@stepmark/core";
import { findColumn } from "../column-names.ts";
import { chosenColumn, type Mapping } from "../readers/column-mapping.ts";
import { asList } from "../readers/fields.ts";
import type { Reader, ReaderContext } from "../readers/reader.ts";
import { isWholeNumber, labelList, type Spelling, spellingOf } from "./spellings.ts";

/** The columns that are read as labels without being mapped. */
export const LABEL_COLUMNS = { firstError: "label", ratings: "labels" } as const;

export interface LabelMapping {
  fields: Pick<Mapping, "firstError" | "ratings">;
  reading: LabelReading;
  /** A column that was read as the first error, but may be an outcome. */
  outcomeLike: string | null;
}

type Spellings = (column: string | undefined) => ReadonlySet<Spelling>;

/** `taken` is the reader's own mapping. */
export function mapLabels(
  context: ReaderContext,
  reader: Reader,
  taken: Mapping,
  spellings: Spellings,
): LabelMapping {
  const { options, note } = context;
  const isMapped = options.fields?.firstError !== undefined || options.fields?.ratings !== undefined;
  const { firstError, ratings }: Mapping = isMapped
    ? { firstError: chosenColumn(context, "firstError"), ratings: chosenColumn(context, "ratings") }
    : findLabels(context, reader, taken);
  const [errors, rated] = [spellings(firstError), spellings(ratings)];
  const countFrom = options.countFrom ?? 0;
  const spellsNoError = errors.has("-1") || errors.has("none") || (countFrom === 1 && errors.has("0"));
  const reading: LabelReading = {
    countFrom,
    zeroMeans: options.zeroMeans ?? (rated.has("-1") || rated.has("bad") ? "neutral" : "wrong"),
    blankMeans: options.blankMeans ?? (isMapped && !spellsNoError ? "no-error" : "unlabelled"),
    labelsBy: options.labelsBy ?? "people",
  };

  if (ratings && !isMapped) note("ratings", `"${ratings}" was read as a rating for each step.`);
  if (rated.has("0") && !options.zeroMeans) {
    const how =
      reading.zeroMeans === "neutral"
        ? "neutral, since -1 occurs too"
        : "a wrong step, since -1 never occurs";
    note(
      "zero",
      `In "${ratings}", 0 was read as ${how}. If it is not, say what 0 means (--zero-means wrong, neutral or right).`,
    );
  }
  if (errors.has("blank") && isMapped && !options.blankMeans) {
    const how =
      reading.blankMeans === "no-error"
        ? "no error, since the file has no other way to say that"
        : "not labelled";
    note(
      "blank",
      `An empty "${firstError}" was read as ${how}. If it is not, say what it means (--blank-means no-error or unlabelled).`,
    );
  }
  if (firstError && isMapped && options.countFrom === undefined && !errors.has("0"))
    note(
      "count",
      `"${firstError}" was counted from 0, but is never 0. If its first step is 1, count from 1 (--count-from 1).`,
    );
  if (firstError && countFrom === 1 && errors.has("0"))
    note("count", `"${firstError}" was counted from 1, so 0 was read as no error.`);
  if (!firstError && options.countFrom !== reader.defaults?.countFrom)
    note(
      "count",
      "Counting from 0 or 1 applies only to a first error that is mapped (--field firstError=COLUMN).",
    );
  const readsLabel = !isMapped && (firstError || reader.keys.includes(LABEL_COLUMNS.firstError));
  const outcomeLike = readsLabel ? findOutcomeLike(context, spellings) : null;
  return { fields: { ...(firstError && { firstError }), ...(ratings && { ratings }) }, reading, outcomeLike };
}

/** Only where the file gives the steps, since labels cannot be trusted to fit the cuts that Stepmark makes. */
function findLabels({ columns, firstRows }: ReaderContext, reader: Reader, taken: Mapping): Mapping {
  const free = columns.filter(
    (column) => !reader.keys.includes(column) && !Object.values(taken).includes(column),
  );
  const stepsOf = (row: JsonObject): unknown[] | undefined => asList(row[taken.solution ?? "steps"]);
  const mostlyFits = (
    name: string,
    fits: (row: JsonObject, column: string) => boolean,
  ): string | undefined => {
    const column = findColumn(free, [name]);
    const rows = firstRows.filter((row) => column && spellingOf(row[column]) !== "blank");
    return column && rows.filter((row) => fits(row, column)).length * 2 > rows.length ? column : undefined;
  };
  if (!reader.findsLabels) return {};
  const ratings = mostlyFits(LABEL_COLUMNS.ratings, (row, column) => {
    const items = labelList(row[column]) ?? ["other"];
    return items.length === stepsOf(row)?.length && items.every((item) => spellingOf(item) !== "other");
  });
  // ProcessBench's layout, in a file where most records have no label.
  const firstError = mostlyFits(
    LABEL_COLUMNS.firstError,
    (row, column) =>
      findColumn(Object.keys(row), ["problem"]) !== undefined &&
      stepsOf(row) !== undefined &&
      isWholeNumber(row[column]),
  );
  return ratings ? { ratings } : { firstError };
}

function findOutcomeLike({ note }: ReaderContext, spellings: Spellings): string | null {
  const seen = [...spellings(LABEL_COLUMNS.firstError)].filter((spelling) => spelling !== "blank");
  if (seen.length === 0 || seen.some((spelling) => spelling !== "0" && spelling !== "1")) return null;
  note(
    "outcome",
    '"label" was read as the first error, counted from 0, but is only ever 0 or 1. If it is an outcome, which says whether the answer is right, map it as that (--field isCorrect=label).',
  );
  return LABEL_COLUMNS.firstError;
}
