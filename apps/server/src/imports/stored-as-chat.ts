import type { SolutionRecord } from "@stepmark/core";
import { findSolution } from "../queue/store-solution.ts";
import { textHash } from "../store/identity.ts";
import { type ImportRun, note } from "./import-run.ts";

/** A trace that was stored as plain chat messages stays so, and importing it again adds nothing. */
export function keepStoredChat(run: ImportRun, record: SolutionRecord): SolutionRecord {
  const { asChat, annotations } = record;
  if (!asChat?.steps) return record;
  const hash = textHash(asChat.problem, asChat.steps);
  if (!findSolution(run.db, run.project.id, hash)) return record;
  if (!hash.equals(textHash(record.problem, record.steps ?? []))) note(run, "storedAsChat");
  return { ...asChat, annotations };
}
