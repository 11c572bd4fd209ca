import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { Empty } from "../../components/states.tsx";
import { useProjectName } from "../../lib/project.ts";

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
