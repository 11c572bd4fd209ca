import { accountRoutes } from "./accounts.ts";
import { activityRoutes } from "./activity.ts";
import { crowdRoutes } from "./crowds.ts";
import { exportRoutes } from "./exports.ts";
import { feedbackRoutes } from "./feedback.ts";
import { goldRoutes } from "./gold.ts";
import { guidelinesRoutes } from "./guidelines.ts";
import { imageRoutes } from "./images.ts";
import { importRoutes } from "./imports.ts";
import { jobRoutes } from "./jobs.ts";
import { labellingRoutes } from "./labelling.ts";
import { lifecycleRoutes } from "./lifecycle.ts";
import { peopleRoutes } from "./people.ts";
import { projectRoutes } from "./projects.ts";
import { qualityRoutes } from "./quality.ts";
import { reviewRoutes } from "./review.ts";
import { runRoutes } from "./runs.ts";
import { scorerRoutes } from "./scorers.ts";
import { signOnRoutes } from "./sign-on.ts";
import { solutionRoutes } from "./solutions.ts";
import { webhookRoutes } from "./webhooks.ts";

export const API_PREFIX = "/api/v1";

/** The whole API, by topic. */
export const ROUTE_GROUPS = {
  accounts: accountRoutes,
  exports: exportRoutes,
  feedback: feedbackRoutes,
  gold: goldRoutes,
  guidelines: guidelinesRoutes,
  images: imageRoutes,
  imports: importRoutes,
  jobs: jobRoutes,
  labelling: labellingRoutes,
  people: peopleRoutes,
  projects: projectRoutes,
  quality: qualityRoutes,
  review: reviewRoutes,
  runs: runRoutes,
  scorers: scorerRoutes,
  lifecycle: lifecycleRoutes,
  activity: activityRoutes,
  solutions: solutionRoutes,
  crowds: crowdRoutes,
  signOn: signOnRoutes,
  webhooks: webhookRoutes,
};

type Intersection<U> = (U extends unknown ? (each: U) => void : never) extends (all: infer I) => void
  ? I
  : never;
export type Api = Intersection<(typeof ROUTE_GROUPS)[keyof typeof ROUTE_GROUPS]>;
