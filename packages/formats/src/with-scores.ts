import type { JsonObject, SolutionRecord } from "@stepmark/core";
import type { Note } from "./containers/container.ts";
import type { ScoresAlone } from "./contract.ts";
import { FieldError, optionalId } from "./readers/fields.ts";
import { mapRecords, type ReadRow } from "./readers/reader.ts";
import { hasScores, isScoreKey, readScore, takeScores } from "./readers/scores.ts";

/** Wraps a reader so that score fields become `scorer`'s scores. `allowsScoresAlone` accepts lines with no solution. */
export function withScores(read: ReadRow, scorer: string, allowsScoresAlone: boolean, note: Note): ReadRow {
  const score = (record: SolutionRecord): SolutionRecord => ({
    ...record,
    samples: record.samples.map((sample) => takeScores(sample, scorer)) as SolutionRecord["samples"],
  });
  return (row) => {
    const { value } = row;
    if (allowsScoresAlone && !("problem" in value) && !("steps" in value) && hasScores(value))
      return readScoresAlone(value, scorer, note);
    return mapRecords(read(row), score);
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
