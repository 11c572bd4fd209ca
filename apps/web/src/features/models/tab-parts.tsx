import type { LoopSummary, ScorerEntry } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { Excerpt } from "../../components/rich-text/rich-text.tsx";
import { Empty } from "../../components/states.tsx";
import { useProjectName } from "../../lib/project.ts";

export function namesOf(scorers: ScorerEntry[]): string[] {
  return scorers.map(({ name }) => name);
}

export function asOptions(values: string[]): Record<string, string> {
  return Object.fromEntries(values.map((value) => [value, value]));
}

export function SolutionLink({ id, problem }: { id: number; problem: string }): ReactElement {
  return (
    <Link to="/projects/$name/solutions/$id" params={{ name: useProjectName(), id: String(id) }}>
      <Excerpt text={problem} />
    </Link>
  );
}

export function NoScorers(): ReactElement {
  const name = useProjectName();
  return (
    <Empty
      title="No scores yet"
      action={
        <>
          <Link className="button primary" to="/projects/$name/data" params={{ name }}>
            Import scores
          </Link>
          <Link className="button" to="." search={{ tab: "runs" }}>
            Run a model
          </Link>
        </>
      }
    >
      Import a file whose lines carry <code>step_scores</code>, <code>rating_probs</code> or{" "}
      <code>orm_score</code>, and give its scorer a name. A connected reward model or judge can also score the
      steps.
    </Empty>
  );
}

/** What every tab is given. The summary is null until it has been worked out. */
export interface TabProps {
  scorers: ScorerEntry[];
  summary: LoopSummary | null;
}
