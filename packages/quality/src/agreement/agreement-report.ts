import { firstErrorOf, type Labels, RATINGS, type Statistic } from "@stepmark/core";
import { FirstErrorAgreement } from "./first-error-agreement.ts";
import { JudgementAgreement } from "./judgement-agreement.ts";
import { LinkAgreement, type LinkStatistics } from "./link-agreement.ts";
import { PairAgreement, type PairKappa } from "./pair-agreement.ts";
import { StepAgreement, type StepStatistics } from "./step-agreement.ts";

/** `n` counts solutions for first errors and outcomes, and steps that two people rated for the rest. */
export type AgreementReport = StepStatistics &
  LinkStatistics & {
    /** Solutions with a verdict from two or more people. */
    sharedSolutions: number;
    firstError: Statistic;
    /** The 50 pairs who share most solutions, of those who share at least 10. */
    pairs: PairKappa[];
    /** First-error agreement for everyone who gave a verdict. */
    withPeers: { labeler: string; agreement: Statistic }[];
    rubric: { dimension: string; alpha: Statistic }[];
    /** Null where nobody judged an outcome. */
    outcome: Statistic | null;
  };

/**
 * Reads the solutions once, keeping about a byte per shared rating. Each element holds one solution's
 * annotations, one per labeler; those with no verdict are ignored. The same stream gives the same report.
 */
export function agreementReport(
  solutions: Iterable<readonly { labeler: string; labels: Labels }[]>,
  tags: readonly string[] = [],
): AgreementReport {
  const firstErrors = new FirstErrorAgreement();
  const steps = new StepAgreement();
  const pairs = new PairAgreement();
  const judgements = new JudgementAgreement();
  const links = new LinkAgreement(tags);
  for (const annotations of solutions) {
    const verdicts = annotations.flatMap(({ labeler, labels }) => {
      const firstError = firstErrorOf(labels);
      return firstError === null ? [] : [{ labeler, labels, firstError }];
    });
    firstErrors.add(verdicts);
    judgements.add(verdicts.map(({ labels }) => labels));
    if (verdicts.length < 2) continue;
    links.add(verdicts.map(({ labels }) => labels));
    const rated = verdicts.map(({ labeler, labels }) => ({
      labeler,
      ratings: labels.steps.map(({ rating }) => (rating === null ? null : RATINGS.indexOf(rating))),
    }));
    steps.add(rated.map(({ ratings }) => ratings));
    pairs.add(rated);
  }
  return {
    sharedSolutions: firstErrors.sharedSolutions,
    firstError: firstErrors.overall(),
    ...steps.statistics(),
    pairs: pairs.pairs(),
    withPeers: firstErrors.withPeers(),
    rubric: judgements.rubric(),
    outcome: judgements.outcome(),
    ...links.statistics(),
  };
}
