import { firstErrorOf, type Labels, type StepLabel } from "@stepmark/core";

export interface AgreedSteps {
  /** All that the annotators agree on. A step's rating may be here while its link or its tags are in dispute. */
  labels: Pick<Labels, "steps" | "outcome">;
  /** The steps with nothing to decide. */
  agreed: Set<number>;
  /** The steps that someone rated and that are not agreed, in order. */
  disputed: number[];
}

const DETAILS = ["followsFrom", "corrects", "tags", "severity", "issues", "alternatives", "written"] as const;

/**
 * What a reviewer need not decide again. A step is agreed when every verdict labels it alike and nobody is unsure.
 * One person's labels are agreed with nobody, unless they have said which steps they doubt.
 */
export function findAgreedSteps(everyone: readonly Labels[], stepCount: number): AgreedSteps {
  const verdicts = everyone.filter((labels) => firstErrorOf(labels) !== null);
  const isCompared = verdicts.length > 1 || verdicts.some(({ steps }) => steps.some(({ unsure }) => unsure));
  const found: AgreedSteps = { labels: { steps: [] }, agreed: new Set(), disputed: [] };
  for (let index = 0; index < stepCount; index++) {
    const given = verdicts.map(({ steps }): StepLabel => steps[index] ?? { rating: null });
    const { label, whole } = isCompared ? commonLabel(given) : { label: { rating: null }, whole: false };
    found.labels.steps.push(label);
    if (whole) found.agreed.add(index);
    else if (isCompared && given.some(({ rating }) => rating !== null)) found.disputed.push(index);
  }
  if (isCompared && allSame(verdicts.map(({ outcome }) => outcome)))
    found.labels.outcome = verdicts[0]?.outcome;
  return found;
}

function commonLabel(given: readonly StepLabel[]): { label: StepLabel; whole: boolean } {
  const [first = { rating: null }] = given;
  const same = (key: keyof StepLabel): boolean => allSame(given.map((label) => label[key]));
  // A rating presets the rubric, so where the rubrics differ the reviewer gives both.
  const isRated =
    first.rating !== null && same("rating") && same("rubric") && !given.some(({ unsure }) => unsure);
  const details = Object.fromEntries(DETAILS.filter(same).map((key) => [key, first[key]]));
  if (!isRated) return { label: { ...details, rating: null }, whole: false };
  const bulk = given.every((label) => label.bulk) || undefined;
  return {
    label: { ...details, rating: first.rating, rubric: first.rubric, bulk },
    // Two people never write the same words, which is no dispute.
    whole: DETAILS.every((key) => key === "written" || same(key)),
  };
}

/** Whatever the order of a list or of an object's keys. An empty list is the same as none. */
function allSame(values: readonly unknown[]): boolean {
  const spelt = values.map((value = []) => {
    const parts = Array.isArray(value)
      ? value
      : value && typeof value === "object"
        ? Object.entries(value)
        : [value];
    return parts
      .map((part) => JSON.stringify(part))
      .sort()
      .join();
  });
  return new Set(spelt).size === 1;
}
