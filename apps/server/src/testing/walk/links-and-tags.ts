/** Links and tags for the walk: people's own, and what docs/long-reasoning.md says becomes of them when they differ. */
import { expect } from "vitest";

export const TAGS = ["redundant", "check"];

/** For each of three steps, the keys that a label gains. A script may send none. */
export function randomMarks({ model, chance, pick }, wrong) {
  if (model.protocol !== "every-step" || chance(0.2)) return undefined;
  return [0, 1, 2].map((step) => {
    const earlier = wrong.filter((each) => each < step);
    const tags = TAGS.filter(() => chance(0.4));
    if (wrong.includes(step)) return { tags, followsFrom: pick([-1, ...earlier, ...earlier]) };
    return earlier.length > 0 && chance(0.6) ? { tags, corrects: pick(earlier) } : { tags };
  });
}

const ofMost = (people, holds) => people.filter(holds).length * 2 > people.length;

/** Checks the exported `steps` of a solution against the labels that its verdict rests on. */
export function expectMarks(steps, { votes, review }, key) {
  const marked = review?.marks ? [review] : votes.filter(({ marks }) => marks);
  const isWrong = (step) => steps[step]?.rating === -1;
  /** Where a person's link leads, past any step that was outvoted. */
  const reached = (marks, target = -1) =>
    target < 0 || isWrong(target) ? target : reached(marks, marks[target].followsFrom);

  for (const [step, { tags = [], follows_from: followsFrom, corrects }] of steps.entries()) {
    const where = `step ${step} of ${key}`;
    const agreed = TAGS.filter((tag) => ofMost(marked, ({ marks }) => marks[step].tags.includes(tag)));
    expect(tags.toSorted(), `the tags of ${where}`).toEqual(agreed.toSorted());

    const origins = marked
      .filter(({ wrong }) => isWrong(step) && wrong.includes(step))
      .map(({ marks }) => reached(marks, marks[step].followsFrom));
    const follows = ofMost(origins, (origin) => origin >= 0);
    if (follows)
      expect(
        origins.filter((origin) => origin >= 0),
        `the origin of ${where}`,
      ).toContain(followsFrom);
    else
      expect(followsFrom, `the origin of ${where}`).toBe(
        ofMost(origins, (origin) => origin < 0) ? -1 : undefined,
      );

    // Where people differ on a correction, it must at least be one that somebody named.
    const named = marked.map(({ marks }) => (isWrong(step) ? -1 : reached(marks, marks[step].corrects)));
    const allAgree =
      marked.length > 0 &&
      marked.every(({ marks }) => isWrong(named[0]) && marks[step].corrects === named[0]);
    if (corrects !== undefined || allAgree)
      expect(
        named.filter((each) => each >= 0),
        `what ${where} corrects`,
      ).toContain(corrects);
  }
}
