import type { comparisons, overrules, Solution } from "@stepmark/db";
import { decideSolution, sameVerdict } from "@stepmark/quality";
import { hasVerdict } from "../store/annotations.ts";
import type { AnnotatedFacts, AnnotationFacts } from "./solution-facts.ts";

export interface DerivedState {
  /** The columns of `solutions` that follow from the facts. */
  columns: Pick<Solution, "state" | "firstError" | "disagreed" | "reviewReason">;
  /** Whether one more person may claim it now. */
  open: boolean;
  /** Under weighted consensus, how likely the leading verdict is. It changes with each fit, so it is not stored. */
  confidence: number | undefined;
  /** Whether each person in Stepmark named the same first error as each peer. */
  comparisons: (typeof comparisons.$inferSelect)[];
  /** The annotations that the verdict goes against. Null for gold, which keeps those of the review that made it. */
  overrules: (typeof overrules.$inferSelect)[] | null;
}

/** All that is stored about a solution's state. An import, a submit and `check` all take it from here. */
export function deriveSolutionState(
  { id: solutionId, projectId }: Solution,
  facts: AnnotatedFacts,
): DerivedState {
  const { state, consensus, disagreed, reviewReason, open, confidence } = decideSolution(facts);
  const votes = facts.isPathStart || facts.placement === "withdrawn" ? [] : facts.work.filter(hasVerdict);
  const rowFor = ({ id, userId }: AnnotationFacts): (typeof overrules.$inferSelect)[] =>
    userId === null ? [] : [{ solutionId, projectId, userId, annotationId: id }];

  // Tie-breaks fall on the hardest solutions, so comparing them would be unfair to those who take them.
  const compared = votes.filter((vote) => !vote.tieBreak);
  const overruled = votes.filter((vote) => consensus && !sameVerdict(facts.protocol, vote, consensus));
  return {
    columns: { state, firstError: consensus?.firstError ?? null, disagreed, reviewReason },
    open,
    confidence,
    comparisons: compared.flatMap((own) =>
      compared
        .filter((peer) => peer !== own && !peer.held)
        .flatMap((peer) =>
          rowFor(own).map((row) => ({
            ...row,
            peer: peer.labeler,
            agreed: own.firstError === peer.firstError,
          })),
        ),
    ),
    overrules: facts.placement === "gold" ? null : overruled.flatMap(rowFor),
  };
}
