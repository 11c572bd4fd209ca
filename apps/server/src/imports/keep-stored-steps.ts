import type { SolutionRecord } from "@stepmark/core";
import { findSolution } from "../queue/store-solution.ts";
import { textHash } from "../store/identity.ts";
import { type ImportRun, note } from "./import-run.ts";

/** A record that an earlier release stored as plain chat messages, or cut otherwise, stays so and adds nothing. */
export function keepStoredSteps(run: ImportRun, record: SolutionRecord): SolutionRecord {
  const { asChat, formerSteps, annotations } = record;
  const isStored = (hash: Buffer): boolean => findSolution(run.db, run.project.id, hash) !== undefined;
  // Labels that come with the record are for its new steps.
  if (formerSteps && annotations.length === 0) {
    const problems = [record.problem, record.formerProblem ?? []].flat();
    if (!problems.some((problem) => isStored(textHash(problem, formerSteps)))) return record;
    note(run, "storedWithOtherCuts");
    return { ...record, steps: formerSteps };
  }
  if (!asChat?.steps) return record;
  const hash = textHash(asChat.problem, asChat.steps);
  if (!isStored(hash)) return record;
  if (!hash.equals(textHash(record.problem, record.steps ?? []))) note(run, "storedAsChat");
  return { ...asChat, annotations };
}
