import type { ModelRun, RunKind, RunOptions, RunPlan, RunTally, TriageSummary } from "./api/runs.ts";
import { formatNumber, formatPercent, plural } from "./wording.ts";

/** How a call can fail, with the words for a count of such calls. */
const CALL_FAILURES = {
  empty: "empty",
  "cut-off": "cut off",
  refused: "refused",
  malformed: "malformed",
  "too-long": "too long for the model",
  rejected: "rejected by the server",
  "rate-limited": "still rate-limited after retries",
  "server-error": "met a server error",
  unreachable: "could not reach the server",
  timeout: "timed out",
} as const;
export type CallFailure = keyof typeof CALL_FAILURES;

const UNUSABLE: Record<RunKind, string> = {
  generate: "a picture, since a model is sent only text",
  judge: "no step to rate",
  score: "no step to rate",
  rollouts: "no expected answer or no step to rate",
  necessity: "no final answer or no step before it",
};

export function describeRunPlan({ kind, maxCalls }: RunOptions, plan: RunPlan): string {
  const item = kind === "generate" ? "problem" : "solution";
  return [
    `${plural(plan.calls, "call")} for ${plural(plan.items, item)}.`,
    plan.reused > 0 && `${plural(plan.reused, "stored reply", "stored replies")} will be used again.`,
    plan.skipped > 0 && `Left out, with ${UNUSABLE[kind]}: ${plural(plan.skipped, item)}.`,
    plan.withPictures &&
      `A model is sent only text, so it will not see the pictures of ${plural(plan.withPictures, item)}.`,
    plan.calls > maxCalls && `The run will stop at its cap of ${plural(maxCalls, "call")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** `results` also counts what the replies of earlier runs gave, which must not pass for this run's work. */
export function describeRunResults({ options, results, scorer, plan, answered, failed }: ModelRun): string {
  if (answered === 0 && failed > 0)
    return `No call was answered, so ${results > 0 ? "only earlier runs' replies were used" : "nothing was stored"}`;
  const done =
    options.kind === "generate"
      ? `${plural(results, "sample")} stored`
      : `${plural(results, "solution")} ${scorer ? `scored as ${scorer}` : "tested"}`;
  return plan?.reused && results > 0 ? `${done}, counting what earlier runs' replies gave` : done;
}

export function describeRunFailures({ failures }: RunTally): string[] {
  return failures.map(
    ({ kind, count, example }) => `${formatNumber(count)} ${CALL_FAILURES[kind as CallFailure]}: ${example}`,
  );
}

export function describeNecessityRule(threshold: number): string {
  const share = formatPercent(threshold);
  return `Genuine: removing one step changes the answer for at least ${share} of steps. Scaffolding: it does not, but having the steps raises accuracy by at least ${share} of solutions. Where most have no expected answer, a changed answer stands in for that. Decoration: neither. A verdict is tentative while a 95% interval that it rests on spans ${share}.`;
}

export function describeTriage({ risky, passed, sampled, generation }: TriageSummary): string {
  const picks = `${plural(risky, "solution")} with a risky step, and ${formatNumber(sampled)} drawn at random from the other ${formatNumber(passed)}`;
  return generation === null ? `This would queue ${picks}.` : `Queued ${picks}, as generation ${generation}.`;
}

/** Null for a run that makes no scores. */
export function scorerNameOf({
  kind,
  model,
  scorer,
  estimate,
}: Pick<RunOptions, "kind" | "model" | "scorer" | "estimate">): string | null {
  if (kind === "generate" || kind === "necessity") return null;
  return (
    scorer ??
    (kind === "score"
      ? model
      : `${model}-${kind}${kind === "rollouts" && estimate === "hard" ? "-hard" : ""}`)
  );
}
