import type { LoopSummary, ScorerEntry } from "@stepmark/core";

/** What every tab is given. The summary is null until it has been worked out. */
export interface TabProps {
  scorers: ScorerEntry[];
  summary: LoopSummary | null;
}

export function namesOf(scorers: ScorerEntry[]): string[] {
  return scorers.map(({ name }) => name);
}
