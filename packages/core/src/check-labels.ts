import type { Labels, StepLabel } from "./annotation.ts";
import { faultOfLinks } from "./error-links.ts";
import { PROTOCOL_TRAITS, stopsAtError } from "./protocols.ts";
import type { Settings } from "./settings.ts";
import type { Step } from "./solution.ts";
import { takesRating } from "./steps.ts";
import type { Protocol } from "./vocabulary.ts";

/** What a project asks of an annotation. */
export interface Rules {
  protocol: Protocol;
  requireAlternatives: boolean;
  requireWrittenStep: boolean;
  rubric: string[];
  severity: boolean;
  issues: string[];
  outcome: boolean;
  links: boolean;
  tags: string[];
  bulkRating: boolean;
}

export function rulesOf({ protocol, settings }: { protocol: Protocol; settings: Settings }): Rules {
  const { hasRubric } = PROTOCOL_TRAITS[protocol];
  return {
    protocol,
    requireAlternatives: settings["require.alternatives"],
    requireWrittenStep: settings["require.writtenStep"],
    rubric: hasRubric ? settings["everyStep.rubric"] : [],
    severity: hasRubric && settings["everyStep.severity"],
    issues: hasRubric ? settings["everyStep.issues"] : [],
    outcome: hasRubric && settings["everyStep.outcome"],
    links: hasRubric && settings["everyStep.links"],
    tags: hasRubric ? settings["everyStep.tags"] : [],
    bulkRating: settings.bulkRating,
  };
}

export interface BrokenRule {
  rule: string;
  message: string;
  /** The index of the step at fault. */
  step?: number;
}

/**
 * The first rule that the labels break, or null. The browser and the server both judge with it.
 * `steps` are as served, so they hold alternatives only where the annotator was offered them.
 */
export function checkLabels(labels: Labels, steps: readonly Step[], rules: Rules): BrokenRule | null {
  if (labels.steps.length > steps.length) {
    const message = `There are ${labels.steps.length} ratings, but the solution has ${steps.length} steps.`;
    return { rule: "too-many-steps", message };
  }
  const firstError = labels.steps.findIndex((label) => label.rating === -1);
  const end = stopsAtError(rules.protocol) && firstError >= 0 ? firstError + 1 : steps.length;
  const hasVerdict = labels.finishReason === "solution" || labels.finishReason === "found_error";

  for (const [index, step] of steps.entries()) {
    const label = labels.steps[index] ?? { rating: null };
    const broken =
      checkAllowed(label, step, index >= end, rules) ??
      checkLinks(labels.steps, index, rules) ??
      checkTags(label, step, rules) ??
      (hasVerdict && index < end && takesRating(step)
        ? checkComplete(label, step, index === firstError, rules)
        : null);
    if (broken) return { rule: broken[0], message: `Step ${index + 1} ${broken[1]}.`, step: index };
  }

  if (labels.finishReason === "found_error" && firstError < 0) {
    return { rule: "no-negative-step", message: "The finish reason found_error needs a negative step." };
  }
  if (labels.finishReason === "solution" && firstError >= 0) {
    const message = `Step ${firstError + 1} is negative, so the finish reason must be found_error.`;
    return { rule: "negative-step", message, step: firstError };
  }
  if (hasVerdict && rules.outcome && !labels.outcome) {
    return { rule: "outcome-missing", message: "The outcome needs a verdict." };
  }
  return null;
}

type Fault = [rule: string, predicate: string];

function checkAllowed(label: StepLabel, step: Step, afterError: boolean, rules: Rules): Fault | null {
  if (label.chosen !== undefined) return ["not-a-path", "is given, so there is nothing to choose"];
  if (label.rating !== null && !takesRating(step))
    return ["context-step-rated", "is context, and takes no rating"];
  if (label.rating !== null && afterError) {
    return ["rated-after-first-error", "comes after the first error, and takes no rating"];
  }
  if (
    label.rating !== -1 &&
    (label.alternatives?.length || label.written || label.severity || label.issues?.length)
  ) {
    return [
      "not-a-negative-step",
      "is not negative, so it takes no alternatives, written step, severity or issues",
    ];
  }
  if (label.alternatives?.some(({ text }) => !step.alternatives?.includes(text))) {
    return ["unknown-alternative", "has no such alternative"];
  }
  // The mark is taken even where `bulkRating` has since been turned off, as it says how the rating was made.
  if (label.bulk && label.rating !== 1)
    return ["bulk-not-positive", "is not positive, so it was not rated in bulk"];
  const dimension = Object.keys(label.rubric ?? {}).find((name) => !rules.rubric.includes(name));
  if (dimension) return ["unknown-dimension", `is judged on "${dimension}", which is not in the rubric`];
  const issue = label.issues?.find((name) => !rules.issues.includes(name));
  return issue ? ["unknown-issue", `has the tag "${issue}", which this project does not use`] : null;
}

function checkLinks(labels: readonly StepLabel[], index: number, rules: Rules): Fault | null {
  const fault = faultOfLinks(labels, index);
  const { followsFrom, corrects } = labels[index] ?? {};
  if (!rules.links && (followsFrom ?? corrects) !== undefined)
    return ["no-links", "has a link, which this project does not use"];
  return fault ? ["bad-link", fault] : null;
}

function checkTags({ tags = [] }: StepLabel, step: Step, rules: Rules): Fault | null {
  if (tags.length > 0 && !takesRating(step)) return ["context-step-tagged", "is context, and takes no tags"];
  if (new Set(tags).size < tags.length) return ["repeated-tag", "has the same tag twice"];
  const unknown = tags.find((name) => !rules.tags.includes(name));
  return unknown === undefined
    ? null
    : ["unknown-tag", `has the tag "${unknown}", which this project does not use`];
}

function checkComplete(label: StepLabel, step: Step, isFirstError: boolean, rules: Rules): Fault | null {
  if (label.rating === null) return ["step-unrated", "needs a rating"];
  const dimension = rules.rubric.find((name) => label.rubric?.[name] === undefined);
  if (dimension) return ["rubric-incomplete", `needs a verdict on ${dimension}`];
  if (label.rating === -1 && rules.severity && !label.severity)
    return ["severity-missing", "needs a severity"];
  if (!isFirstError) return null;

  const rated = (label.alternatives ?? []).filter((alternative) => alternative.rating !== null);
  if (
    rules.requireAlternatives &&
    step.alternatives?.some((text) => !rated.some((each) => each.text === text))
  ) {
    return ["alternatives-unrated", "has alternatives that need a rating"];
  }
  if (rules.requireWrittenStep && !label.written?.trim() && !rated.some((each) => each.rating === 1)) {
    return ["written-step-missing", "needs a correct step written in its place"];
  }
  return null;
}

/** Whether the model may be asked for other ways to write a step. It cannot write a trace's turn. */
export function wantsAlternatives(step: Step): boolean {
  return step.role === undefined && !step.alternatives;
}
