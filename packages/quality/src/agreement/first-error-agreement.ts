import { proportion, type Statistic } from "@stepmark/core";
import { Bootstrap } from "./bootstrap.ts";
import { sum } from "./table.ts";

/**
 * The mean over solutions of the share of pairs who name the same first error. It is the observed agreement
 * of Fleiss (1971), "Measuring nominal scale agreement among many raters", Psychological Bulletin 76.
 */
export class FirstErrorAgreement {
  /** Each solution adds its shares of agreeing and of disagreeing pairs. */
  private readonly bootstrap = new Bootstrap(2);
  private readonly labelers = new Map<string, { agreed: number; solutions: number }>();

  /** Takes one solution's verdicts, one per labeler. */
  add(verdicts: readonly { labeler: string; firstError: number }[]): void {
    const peers = verdicts.length - 1;
    let shares = 0;
    for (const { labeler, firstError } of verdicts) {
      const record = this.labelers.get(labeler) ?? { agreed: 0, solutions: 0 };
      this.labelers.set(labeler, record);
      if (peers === 0) continue;
      const share = (verdicts.filter((other) => other.firstError === firstError).length - 1) / peers;
      record.agreed += share;
      record.solutions++;
      shares += share;
    }
    if (peers > 0) this.bootstrap.add([shares / verdicts.length, 1 - shares / verdicts.length]);
  }

  get sharedSolutions(): number {
    return this.bootstrap.solutions;
  }

  overall(): Statistic {
    const { total, solutions } = this.bootstrap;
    if (solutions === 0) return { value: null, why: "No solution has a verdict from two people." };
    const agreement = (counts: number[]): number => (counts[0] ?? 0) / sum(counts);
    const unseen = { worse: [0, 1], better: [1, 0] };
    return { value: agreement(total), ...this.bootstrap.interval(agreement, unseen), n: solutions };
  }

  /**
   * Each labeler's mean share of agreeing peers, by name. Wilson's interval spares a bootstrap per person, and
   * errs on the wide side: shares vary less than yes-or-no answers with the same mean.
   */
  withPeers(): { labeler: string; agreement: Statistic }[] {
    return [...this.labelers]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([labeler, { agreed, solutions }]) => ({
        labeler,
        agreement: proportion(agreed, solutions, "Nobody else has given a verdict on their solutions."),
      }));
  }
}
