import type { JsonObject, SolutionRecord } from "@stepmark/core";
import type { Note, Row } from "./containers/container.ts";
import type { ScoresAlone } from "./contract.ts";
import { catchFieldError, FieldError, optionalId } from "./readers/fields.ts";
import type { RowReader } from "./readers/reader.ts";
import { hasScores, isScoreKey, readScore, takeScores } from "./readers/scores.ts";

export type ReadRow = (row: Row) => ReturnType<RowReader["read"]> | ScoresAlone;

/** Wraps a reader so that score fields become `scorer`'s scores. `allowsScoresAlone` accepts lines with no solution. */
export function withScores(
  read: RowReader["read"],
  scorer: string,
  allowsScoresAlone: boolean,
  note: Note,
): ReadRow {
  const score = (record: SolutionRecord): SolutionRecord => ({
    ...record,
    samples: record.samples.map((sample) => takeScores(sample, scorer)) as SolutionRecord["samples"],
  });
  return (row) => {
    const { value } = row;
    if (allowsScoresAlone && !("problem" in value) && !("steps" in value) && hasScores(value))
      return readScoresAlone(value, scorer, note);
    const outcome = read(row);
    if (!Array.isArray(outcome)) return score(outcome);
    return outcome.map((each) => (each instanceof FieldError ? each : catchFieldError(() => score(each))));
  };
}

function readScoresAlone(line: JsonObject, scorer: string, note: Note): ScoresAlone {
  const sampleId = optionalId(line.id, "id");
  if (sampleId === null)
    throw new FieldError("id", "is missing; scores with no problem or steps need the id of a stored sample");
  const score = readScore(line, scorer);
  if (!score) throw new FieldError(null, "has an id, but every score is empty");
  const other = Object.keys(line).find((key) => key !== "id" && !isScoreKey(key));
  if (other !== undefined)
    note(
      "scores alone",
      `A line of scores alone gives nothing else, so keys such as "${other}" were left out.`,
    );
  return { sampleId, score };
}
