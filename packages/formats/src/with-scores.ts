import type { JsonObject, SolutionRecord } from "@stepmark/core";
import type { Note, Row } from "./containers/container.ts";
import type { ScoresAlone } from "./contract.ts";
import { attempt, FieldError, optionalId } from "./readers/fields.ts";
import type { Reading } from "./readers/reader.ts";
import { hasScores, isScoreKey, readScore, takeScores } from "./readers/scores.ts";

export type ReadRow = (row: Row) => ReturnType<Reading["read"]> | ScoresAlone;

/** Makes a reader give its rows' score fields to `scorer`. `takesAlone` admits lines of an id and scores. */
export function withScores(read: Reading["read"], scorer: string, takesAlone: boolean, note: Note): ReadRow {
  const score = (record: SolutionRecord): SolutionRecord => ({
    ...record,
    samples: record.samples.map((sample) => takeScores(sample, scorer)) as SolutionRecord["samples"],
  });
  return (row) => {
    const { value } = row;
    if (takesAlone && !("problem" in value) && !("steps" in value) && hasScores(value))
      return readAlone(value, scorer, note);
    const outcome = read(row);
    if (!Array.isArray(outcome)) return score(outcome);
    return outcome.map((each) => (each instanceof FieldError ? each : attempt(() => score(each))));
  };
}

function readAlone(line: JsonObject, scorer: string, note: Note): ScoresAlone {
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
