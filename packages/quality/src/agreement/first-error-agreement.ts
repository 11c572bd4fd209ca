import type { Statistic } from "@stepmark/core";
import { meanShare } from "./mean-share.ts";

/**
 * The mean over solutions of the share of pairs who name the same first error. It is the observed agreement
 * of Fleiss (1971), "Measuring nominal scale agreement among many raters", Psychological Bulletin 76.
 *
 * The project's figure and each labeler's take the same kind of interval, so that one share never has two.
 */
export class FirstErrorAgreement {
  sharedSolutions = 0;
  private agreed = 0;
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
    if (peers < 1) return;
    this.agreed += shares / verdicts.length;
    this.sharedSolutions++;
  }

  overall(): Statistic {
    return meanShare(this.agreed, this.sharedSolutions, "No solution has a verdict from two people.");
  }

  /** Each labeler's mean share of agreeing peers, by name. */
  withPeers(): { labeler: string; agreement: Statistic }[] {
    return [...this.labelers]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([labeler, { agreed, solutions }]) => ({
        labeler,
        agreement: meanShare(agreed, solutions, "Nobody else has given a verdict on their solutions."),
      }));
  }
}
