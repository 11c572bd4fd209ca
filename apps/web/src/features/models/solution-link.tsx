import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { Excerpt } from "../../components/rich-text/rich-text.tsx";
import { useProjectName } from "../../lib/project.ts";

export function SolutionLink({ id, problem }: { id: number; problem: string }): ReactElement {
  return (
    <Link to="/projects/$name/solutions/$id" params={{ name: useProjectName(), id: String(id) }}>
      <Excerpt text={problem} />
    </Link>
  );
}
