import type { Db } from "@stepmark/db";
import { formerNameOf } from "../projects/lifecycle/unfinished-deletions.ts";
import { listProjects, type Project } from "../store/projects.ts";

/** The projects that are not half way through being deleted. */
export function intactProjects(db: Db): Project[] {
  return listProjects(db).filter((project) => formerNameOf(db, project) === null);
}
