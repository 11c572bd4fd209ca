import type { Role } from "@stepmark/core";
import { useParams } from "@tanstack/react-router";
import { useMe } from "./queries.ts";

/** The name of the project in the address. */
export function useProjectName(): string {
  return useParams({ strict: false }).name ?? "";
}

/** The signed-in person's role in that project, or null if they have none. */
export function useRole(): Role | null {
  const name = useProjectName().toLowerCase();
  return useMe().projects.find((project) => project.name.toLowerCase() === name)?.role ?? null;
}
