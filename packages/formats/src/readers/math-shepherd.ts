import type { Rating, SolutionRecord } from "@stepmark/core";
import type { Row } from "../containers/container.ts";
import { toMetadataAndExtra } from "./column-mapping.ts";
import { FieldError, nonEmptyText, omit, withinStepLimit } from "./fields.ts";
import { FILE_LABELERS } from "./file-labelers.ts";
import { labelsOfRatings, newAnnotation, newSample, newSolution } from "./new-records.ts";
import type { Reader } from "./reader.ts";

const KEYS = ["input", "label"];
/** The tag ends a line. Elsewhere these two letters are part of a Russian word. */
export const STEP_TAG = /ки(?=[ \t]*(?:\r?\n|$))/;

export const mathShepherd: Reader = {
  name: "math-shepherd",
  title: "Math-Shepherd",
  keys: [...KEYS, "task"],
  matches: ({ input, label }) =>
    typeof input === "string" &&
    typeof label === "string" &&
    STEP_TAG.test(input) &&
    /[+-]$/.test(label.trimEnd()),
  open: () => ({ read }),
};

function read({ value }: Row): SolutionRecord {
  const label = nonEmptyText(value.label, "label");
  const pieces = nonEmptyText(value.input, "input").split(STEP_TAG);
  if (pieces.pop()?.trim()) throw new FieldError("input", 'must end in the step tag "ки"');
  withinStepLimit(pieces, "input");

  let at = 0;
  const ratings = pieces.map((piece, index): Rating => {
    const sign = label.startsWith(piece, at) ? label[at + piece.length] : undefined;
    if (sign !== "+" && sign !== "-") {
      throw new FieldError(
        "label",
        `must repeat input with + or - for each tag, and does not in step ${index + 1}`,
      );
    }
    at += piece.length + 1;
    return sign === "+" ? 1 : -1;
  });
  if (label.slice(at).trim()) throw new FieldError("label", "goes on after the last step of input");

  const [first = "", ...others] = pieces;
  const start = first.lastIndexOf("Step 1:");
  if (start < 0) throw new FieldError("input", 'has no "Step 1:" to show where the problem ends');
  const steps = [first.slice(start), ...others].map((step) => ({ text: step.trim() }));
  const answer = /The answer is:? *([^\n]+)$/.exec(steps.at(-1)?.text ?? "")?.[1] ?? null;
  return newSolution({
    problem: nonEmptyText(first.slice(0, start).trim(), "input"),
    steps,
    samples: [newSample({ answer, ...toMetadataAndExtra(omit(value, KEYS)) })],
    annotations: [
      newAnnotation({ labeler: FILE_LABELERS.mathShepherd, kind: "model", labels: labelsOfRatings(ratings) }),
    ],
  });
}
