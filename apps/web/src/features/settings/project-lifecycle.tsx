import type { ProjectView } from "@stepmark/core";

export function ProjectLifecycle(_: { project: ProjectView }): null {
  return null;
}
