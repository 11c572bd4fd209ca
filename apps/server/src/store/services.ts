import type { Db } from "@stepmark/db";
import type { JobRunner } from "./jobs/job-runner.ts";

/** What a running server gives to its routes and its background work. */
export interface Services {
  db: Db;
  jobs: JobRunner;
}
