import { firstErrorOf, type GoldVerdict, type Protocol, type SolutionRecord } from "@stepmark/core";
import { checkGoldVerdict, tally } from "@stepmark/quality";
import { verdictFrom } from "../quality/gold/promote-gold.ts";

/** The verdicts that a record gives: its `gold`, else each person's label. A string says why it gives none. */
export function verdictsOf(
  protocol: Protocol,
  { gold, annotations, steps }: SolutionRecord,
): GoldVerdict[] | string {
  const people = annotations.filter(
    (each) => each.kind !== "model" && each.standing === "counted" && !each.superseded,
  );
  const review = people.findLast((each) => each.kind === "review");
  const labelled = (review ? [review] : people).flatMap(({ labels }) => {
    const firstError = firstErrorOf(labels);
    return firstError === null ? [] : [verdictFrom(protocol, labels, firstError, steps ?? [])];
  });
  const { use: _, ...given } = gold ?? {};
  const verdicts = gold ? [given as GoldVerdict] : labelled;
  if (verdicts.length === 0) {
    return annotations.some((each) => each.kind === "model")
      ? "its labels are a model's, and gold needs a person's verdict"
      : "it has no verdict to make gold of";
  }
  return (
    verdicts.map((verdict) => checkGoldVerdict(verdict, steps ?? [])).find((fault) => fault !== null) ??
    verdicts
  );
}

/** Whether a record's labels say more of its steps than the gold verdicts that are made of them. */
export function losesRatings({ gold, annotations }: SolutionRecord, verdicts: GoldVerdict[]): boolean {
  const keepsWrongSteps = verdicts.every((verdict) => verdict.negativeSteps);
  return (
    !gold &&
    annotations.some(({ labels }) => {
      const ratings = labels.steps.map((step) => step.rating);
      const afterError = ratings.includes(-1) ? ratings.slice(ratings.indexOf(-1) + 1) : [];
      return ratings.includes(0) || (!keepsWrongSteps && afterError.some((rating) => rating !== null));
    })
  );
}

/** The verdict that most of a file's labels for one solution give. Where they tie, each is acceptable. */
export function mostVoted(verdicts: readonly [GoldVerdict, ...GoldVerdict[]]): GoldVerdict {
  if (verdicts.length === 1) return verdicts[0];
  const votes = tally(verdicts.flatMap((verdict) => verdict.firstErrors));
  const firstErrors = votes
    .filter(({ count }) => count === votes[0]?.count)
    .map(({ value }) => value)
    .sort((a, b) => a - b);
  const winners = verdicts.filter((verdict) =>
    verdict.firstErrors.some((step) => firstErrors.includes(step)),
  );
  const [{ negativeSteps } = verdicts[0]] = winners;
  const unanimous =
    negativeSteps && winners.every((verdict) => verdict.negativeSteps?.join() === negativeSteps.join());
  return {
    firstErrors,
    ...(unanimous && { negativeSteps }),
    explanation: winners.find((verdict) => verdict.explanation)?.explanation ?? "",
  };
}
