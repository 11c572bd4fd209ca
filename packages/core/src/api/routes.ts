import { accountRoutes } from "./accounts.ts";
import { exportRoutes } from "./exports.ts";
import { feedbackRoutes } from "./feedback.ts";
import { goldRoutes } from "./gold.ts";
import { guidelinesRoutes } from "./guidelines.ts";
import { importRoutes } from "./imports.ts";
import { jobRoutes } from "./jobs.ts";
import { labellingRoutes } from "./labelling.ts";
import { peopleRoutes } from "./people.ts";
import { projectRoutes } from "./projects.ts";
import { qualityRoutes } from "./quality.ts";
import { reviewRoutes } from "./review.ts";

export const API_PREFIX = "/api/v1";

/** The whole API, by topic. */
export const ROUTE_GROUPS = {
  accounts: accountRoutes,
  exports: exportRoutes,
  feedback: feedbackRoutes,
  gold: goldRoutes,
  guidelines: guidelinesRoutes,
  imports: importRoutes,
  jobs: jobRoutes,
  labelling: labellingRoutes,
  people: peopleRoutes,
  projects: projectRoutes,
  quality: qualityRoutes,
  review: reviewRoutes,
};

type Intersection<U> = (U extends unknown ? (each: U) => void : never) extends (all: infer I) => void
  ? I
  : never;
export type Api = Intersection<(typeof ROUTE_GROUPS)[keyof typeof ROUTE_GROUPS]>;
