import { errorChainsOf, hasLinks, hasTags, linkTarget, NO_ERROR, type StepLabel } from "@stepmark/core";
import { tally, winner } from "./tally.ts";

type Steps = readonly StepLabel[];

/**
 * Adds to the settled ratings the links and tags that most people gave. Links only ever lead to a step that is
 * settled as negative. A reviewer has seen everyone's, so theirs stand alone where they gave any.
 */
export function mergeLinksAndTags(settled: Steps, everyone: readonly Steps[], review?: Steps): StepLabel[] {
  const askedOf = (wasAsked: (steps: Steps) => boolean): readonly Steps[] =>
    review && wasAsked(review) ? [review] : everyone.filter(wasAsked);
  const [linkers, taggers] = [askedOf(hasLinks), askedOf(hasTags)];
  const steps = settled.map((label, index): StepLabel => {
    if (label.rating === null) return label;
    const followsFrom = label.rating === -1 ? mergeOrigin(settled, linkers, index) : undefined;
    const tags = taggers.length > 0 && mergeTags(taggers, index);
    return { ...label, ...(followsFrom !== undefined && { followsFrom }), ...(tags && { tags }) };
  });
  if (review && linkers[0] === review) {
    return steps.map((label, index) => {
      const corrects = review[index]?.rating === 1 ? linkTarget(review, index) : undefined;
      return corrects === undefined ? label : { ...label, rating: 1, corrects };
    });
  }
  for (const { steps: wrong } of errorChainsOf(steps)) {
    for (const { step, corrects } of mergeCorrections(settled, linkers, wrong))
      steps[step] = { ...steps[step], rating: 1, corrects };
  }
  return steps;
}

/** The first step along someone's links from `index` that is settled as negative, or -1. */
function settledTarget(settled: Steps, own: Steps, index: number): number {
  let target = linkTarget(own, index);
  while (target !== undefined && settled[target]?.rating !== -1) target = linkTarget(own, target);
  return target ?? NO_ERROR;
}

/** First whether the step follows at all, and then from which. An even split on the first is left out. */
function mergeOrigin(settled: Steps, people: readonly Steps[], index: number): number | undefined {
  const origins = people.flatMap((own) =>
    own[index]?.rating === -1 ? settledTarget(settled, own, index) : [],
  );
  const isNew = winner(origins.map((origin) => origin === NO_ERROR));
  if (isNew === undefined) return undefined;
  return isNew ? NO_ERROR : mostNamed(origins.filter((origin) => origin !== NO_ERROR));
}

/**
 * The corrections of one error, whose negative steps are `wrong`. People who agree that it was corrected often
 * differ by a step on where, and then the step that is named most stands for them all.
 */
function mergeCorrections(
  settled: Steps,
  people: readonly Steps[],
  wrong: readonly number[],
): { step: number; corrects: number }[] {
  const side = people.filter((own) => wrong.some((step) => own[step]?.rating === -1));
  const named = side.map((own) =>
    own.flatMap(({ rating }, step) => {
      if (rating !== 1 || settled[step]?.rating !== 1) return [];
      const corrects = settledTarget(settled, own, step);
      return wrong.includes(corrects) ? { step, corrects } : [];
    }),
  );
  if (!winner(named.map((own) => own.length > 0))) return [];
  const links = named.flat();
  const places = links.map(({ step }) => step);
  const agreed = majorityOf(places, side.length);
  return (agreed.length > 0 ? agreed : [mostNamed(places)]).map((step) => ({
    step,
    corrects: mostNamed(links.flatMap((link) => (link.step === step ? link.corrects : []))),
  }));
}

function mergeTags(people: readonly Steps[], index: number): string[] {
  return majorityOf(
    people.flatMap((own) => own[index]?.tags ?? []),
    people.length,
  );
}

function majorityOf<T>(values: readonly T[], people: number): T[] {
  return tally(values).flatMap(({ value, count }) => (count * 2 > people ? [value] : []));
}

/** Of steps that are named equally often, the earliest. */
function mostNamed(steps: readonly number[]): number {
  return tally(steps.toSorted((a, b) => a - b))[0]?.value ?? NO_ERROR;
}
