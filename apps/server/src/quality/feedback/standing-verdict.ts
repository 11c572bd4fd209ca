import {
  type FeedbackEntry,
  type GoldVerdict,
  type Labels,
  negativeStepsOf,
  stopsAtError,
} from "@stepmark/core";
import { type Annotation, type Db, revisions } from "@stepmark/db";
import { agreesWithGold, answerOf } from "@stepmark/quality";
import { and, eq } from "drizzle-orm";
import { loadConsensus } from "../../queue/solution-facts.ts";
import { findGold } from "../../store/golds.ts";
import type { Project } from "../../store/projects.ts";
import { getSolution } from "../../store/solutions.ts";

interface Judged {
  from: FeedbackEntry["from"];
  labels: Labels;
  verdict: GoldVerdict;
  agreed: boolean;
  withdrawn: boolean;
}

/** An annotation beside the verdict that stands. Where none does any more, beside the one that was contested. */
export function judge(
  db: Db,
  project: Project,
  annotation: Annotation,
  contested: GoldVerdict | null,
): Judged | null {
  const { id, kind, revision } = annotation;
  const onGold = kind === "gold" || kind === "screening" || kind === "practice";
  // On gold, the first submission is the one that was graded.
  const labels = db
    .select({ labels: revisions.labels })
    .from(revisions)
    .where(and(eq(revisions.annotationId, id), eq(revisions.number, onGold ? 1 : revision)))
    .get()?.labels;
  const standing = onGold
    ? { from: kind, verdict: goldVerdict(db, annotation) }
    : workVerdict(db, project, annotation);
  const verdict = standing.verdict ?? contested;
  if (!labels || !verdict) return null;
  const withdrawn = !standing.verdict;
  return {
    from: standing.from,
    labels,
    verdict,
    withdrawn,
    agreed: !withdrawn && agreesWithGold(answerOf(labels), verdict),
  };
}

function goldVerdict(db: Db, { solutionId, kind }: Annotation): GoldVerdict | null {
  const gold = findGold(db, solutionId);
  return !gold || (gold.state === "retired" && kind !== "practice") ? null : gold.verdict;
}

function workVerdict(
  db: Db,
  project: Project,
  { solutionId, round }: Annotation,
): { from: Judged["from"]; verdict: GoldVerdict | null } {
  // A reviewer may have made gold of it. Whoever labelled it is never served it as gold.
  const gold = findGold(db, solutionId);
  if (gold) return { from: "reviewer", verdict: gold.verdict };
  const solution = getSolution(db, project.id, solutionId);
  // A later round may come to this person again, so its verdict is not theirs to see.
  const consensus =
    solution.round === round && solution.placement !== "withdrawn" && loadConsensus(db, project, solution);
  if (!consensus) return { from: "reviewer", verdict: null };
  const { firstError, labels, decidedBy, votes } = consensus;
  const total = votes.reduce((sum, vote) => sum + vote.count, 0);
  const byMajority = stopsAtError(project.protocol)
    ? `${votes.find((vote) => vote.firstError === firstError)?.count} of ${total} annotators gave this verdict.`
    : `This is the consensus of ${total} annotators on each step.`;
  const reviewed = decidedBy === "reviewer";
  const explanation = reviewed
    ? (labels.reason ?? "A reviewer gave this verdict, and left no note.")
    : byMajority;
  return {
    from: reviewed ? "reviewer" : "majority",
    verdict: { firstErrors: [firstError], negativeSteps: negativeStepsOf(labels), explanation },
  };
}
