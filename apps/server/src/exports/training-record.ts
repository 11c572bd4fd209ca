import {
  type AnnotationRecord,
  buildsPaths,
  type LeftOut,
  NO_ERROR,
  type SolutionRecord,
} from "@stepmark/core";
import type { Db, Solution } from "@stepmark/db";
import { decideSolution } from "@stepmark/quality";
import { loadSolutionFacts } from "../queue/solution-facts.ts";
import { hasVerdict } from "../store/annotations.ts";
import { findGold } from "../store/golds.ts";
import type { Project } from "../store/projects.ts";
import { standingConsensus } from "./standing-consensus.ts";
import { annotationRecord, solutionRecord, storedAnnotations } from "./stored-records.ts";

/** A finished solution with its consensus as its one annotation, or with `withVotes`, beside the votes. */
export function trainingRecord(
  db: Db,
  project: Project,
  solution: Solution,
  withVotes: boolean,
): { record: SolutionRecord; votes: AnnotationRecord[]; confidence: number } | null {
  const facts = loadSolutionFacts(db, project, solution);
  const decision = decideSolution(facts);
  const consensus = standingConsensus(decision);
  const { review } = facts;
  const votes = [
    ...facts.work.filter((each) => !each.held).filter(hasVerdict),
    ...(review ? [review] : []),
  ].map((each) => annotationRecord(db, each, solution));
  const last = votes.at(-1);
  if (!consensus || !last) return null;

  const merged: AnnotationRecord = {
    ...last,
    labeler: consensus.labeler,
    labels: consensus.labels,
    kind: "work",
    activeMs: votes.reduce((sum, vote) => sum + (vote.activeMs ?? 0), 0),
    tieBreak: false,
    unchecked: votes.every((vote) => vote.unchecked),
    earlierRevisions: [],
    source: null,
  };
  // A path with no error is exported as it was built, since a merged record would lose its candidates.
  const stands = buildsPaths(project.protocol) && consensus.firstError === NO_ERROR;
  const path = stands ? votes.findLast((vote) => vote.source?.phase === 1) : undefined;
  const verdict = path ?? (consensus.decidedBy === "annotator" ? last : merged);
  const { gold: _, ...record } = solutionRecord(db, solution, withVotes);
  return {
    record: { ...record, consensus, annotations: withVotes ? votes : [verdict] },
    votes,
    confidence: review ? 1 : (decision.confidence ?? 1),
  };
}

export function whyLeftOut(db: Db, solution: Solution): LeftOut {
  switch (solution.state) {
    case "gold":
      return findGold(db, solution.id)?.use === "gold" ? "gold" : "screening";
    case "disputed":
    case "review":
      return "unresolved";
    case "held":
    case "withdrawn":
      return solution.state;
    case "pool": {
      // A file's quality-control and screening records have no vote.
      const kinds = storedAnnotations(db, solution).map(({ kind }) => kind);
      return kinds.find((kind) => kind === "gold" || kind === "screening") ?? "unfinished";
    }
    default:
      return "unfinished";
  }
}
