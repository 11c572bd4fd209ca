import type { SolutionFilter } from "@stepmark/core";
import { Link, useRouter } from "@tanstack/react-router";
import { type ReactElement, type ReactNode, useCallback } from "react";
import { useProjectName } from "../lib/project.ts";

const to = "/projects/$name/solutions";

/** Leads from a figure to the solutions behind it. */
export function SolutionsLink({
  filter,
  className,
  children,
}: {
  filter: SolutionFilter;
  className?: string;
  children: ReactNode;
}): ReactElement {
  return (
    <Link to={to} params={{ name: useProjectName() }} search={filter} className={className}>
      {children}
    </Link>
  );
}

/** The same, for a plot's marks. */
export function useSolutionsHref(): (filter: SolutionFilter) => string {
  const router = useRouter();
  const name = useProjectName();
  return useCallback(
    (search) => router.buildLocation({ to, params: { name }, search }).publicHref,
    [router, name],
  );
}
