import type { AnnotationRecord, StepLabel } from "@stepmark/core";
import { pythonFloat } from "../json/python-dumps.ts";
import { MODEL_LABEL_KEY } from "../model-label-key.ts";
import { defaultChosen, defaultFlagged, defaultOwn, type Prm800kSource } from "./source.ts";

const quote = JSON.stringify;

/** One record with the separators of Python's `json.dumps`, before patches and ASCII escapes. */
export function serialiseLine(
  problem: string,
  steps: string[],
  annotation: AnnotationRecord,
  source: Prm800kSource,
): string {
  const { kind, labels } = annotation;
  const quoted = steps.map((step) => quote(step));
  const labelSteps = labels.steps.map((label, index) =>
    serialiseStep(label, steps[index], quoted[index], index, source),
  );
  return (
    `{"labeler": ${quote(annotation.labeler)}, "timestamp": ${quote(annotation.timestamp)}, ` +
    `"generation": ${annotation.generation}, "is_quality_control_question": ${kind === "gold"}, ` +
    `"is_initial_screening_question": ${kind === "screening" || kind === "practice"}, ` +
    `"question": ${serialiseQuestion(problem, quoted, source)}, ` +
    `"label": {"steps": [${labelSteps.join(", ")}], "total_time": ${Math.round(annotation.activeMs ?? 0)}, ` +
    `"finish_reason": "${labels.finishReason}"}${kind === "model" ? `, "${MODEL_LABEL_KEY}": true` : ""}}`
  );
}

function serialiseQuestion(
  problem: string,
  quotedSteps: string[],
  { phase, question }: Prm800kSource,
): string {
  const expected = `"ground_truth_answer": ${quote(question.ground_truth_answer ?? null)}`;
  if (phase === 1) return `{"problem": ${quote(problem)}, ${expected}}`;
  const score = question.pre_generated_verifier_score;
  return (
    `{"problem": ${quote(problem)}, "ground_truth_solution": ${quote(question.ground_truth_solution ?? null)}, ` +
    `${expected}, "pre_generated_steps": [${quotedSteps.join(", ")}], ` +
    `"pre_generated_answer": ${quote(question.pre_generated_answer ?? null)}, ` +
    `"pre_generated_verifier_score": ${score === undefined ? null : pythonFloat(score)}}`
  );
}

function serialiseStep(
  label: StepLabel,
  text: string | undefined,
  quoted: string | undefined,
  index: number,
  source: Prm800kSource,
): string {
  const layout = source.steps?.[index];
  const own = layout?.own === undefined ? defaultOwn(label, text) : layout.own;
  const chosen = layout?.chosen === undefined ? defaultChosen(label, own) : layout.chosen;
  const rated = (label.alternatives ?? []).map((other) => `${quote(other.text)}, "rating": ${other.rating}`);
  if (own !== null && quoted !== undefined) rated.splice(own, 0, `${quoted}, "rating": ${label.rating}`);
  const completions = rated.map((completion, at) => {
    const flagged = layout?.flagged ? (layout.flagged[at] ?? null) : defaultFlagged(source.phase, at === own);
    return `{"text": ${completion}, "flagged": ${flagged}}`;
  });
  const written =
    label.written === undefined
      ? null
      : `{"text": ${quote(label.written)}, "rating": null, "source": "human", "flagged": false}`;
  return `{"completions": [${completions.join(", ")}], "human_completion": ${written}, "chosen_completion": ${chosen}}`;
}
