import type { Consensus } from "@stepmark/core";
import type { SolutionDecision } from "@stepmark/quality";

/** The verdict that stands for a solution, if any, with how sure it is. */
export function standingConsensus({ consensus, confidence }: SolutionDecision): Consensus | undefined {
  if (!consensus) return undefined;
  const { votes, firstError, decidedBy } = consensus;
  const agreeing = votes.find((vote) => vote.firstError === firstError)?.count ?? 0;
  const share = agreeing / votes.reduce((sum, { count }) => sum + count, 0);
  return { ...consensus, confidence: decidedBy === "reviewer" ? 1 : (confidence ?? share) };
}
