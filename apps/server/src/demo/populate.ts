import { NO_ERROR, type Role, seededRandom } from "@stepmark/core";
import { type Db, type User, write } from "@stepmark/db";
import { createCredential } from "../accounts/credentials.ts";
import { changeSettings } from "../projects/change-settings.ts";
import { refitWeights } from "../quality/weights/refit-weights.ts";
import { applyAllChanges } from "../queue/apply-changes.ts";
import { createProject } from "../store/create-project.ts";
import { setMembership } from "../store/members.ts";
import { createUser, getUser } from "../store/users.ts";
import { DEMO_JOB, loadMaths } from "./load-data.ts";
import { everySolution } from "./records.ts";
import { runStandIn } from "./run-stand-in.ts";
import { addSampleProjects } from "./sample-projects.ts";
import { simulateReview, simulateWork, spreadOverDays, type Truth } from "./simulate.ts";

export const DEMO_PROJECT = "Maths (simulated)";

/** `experienced` is one of the crowd, whose history, time and feedback are there to see. */
export type Visitor = Exclude<Role, "manager"> | "experienced";

const CROWD = [
  { name: "simulated-careful", exam: 1, work: 0.97, secondsPerStep: 32 },
  { name: "simulated-steady", exam: 1, work: 0.93, secondsPerStep: 24 },
  { name: "simulated-average", exam: 1, work: 0.88, secondsPerStep: 20 },
  { name: "simulated-hasty", exam: 1, work: 0.05, secondsPerStep: 0.5 },
  { name: "simulated-guessing", exam: 0, work: 0, secondsPerStep: 8 },
];

/** Fills an empty data folder with the demo's projects. Returns the accounts that a visitor can use. */
export async function populateDemo(db: Db): Promise<Record<Visitor, User>> {
  const random = seededRandom("demo");
  const { id } = createProject(db, DEMO_JOB.actor, DEMO_PROJECT, undefined, "maths");
  const project = changeSettings(db, DEMO_JOB.actor, id, {
    overlap: 2,
    consensus: "weighted",
    "screening.questions": 4,
    "screening.showAnswers": true,
    "gold.share": 0.25,
    "gold.feedbackBatch": 5,
  });
  await loadMaths(db, project, random);

  const verdicts = new Map(everySolution().map(({ line, firstError }) => [line.steps.join(), firstError]));
  const truth: Truth = ({ steps }) => verdicts.get(steps.map(({ text }) => text).join()) ?? NO_ERROR;
  const member = (name: string, role: Role): User => {
    const user = createUser(db, name, role === "admin");
    setMembership(db, id, user.id, role);
    return user;
  };
  const visitors = {
    admin: member("admin", "admin"),
    reviewer: member("reviewer", "reviewer"),
    annotator: member("new-annotator", "annotator"),
  };
  const crowd = CROWD.map(({ name, ...habits }) => ({ ...habits, user: member(name, "annotator") }));
  // Only an account with a password or a token counts as able to break ties.
  for (const { user } of crowd) createCredential(db, user.id, "token", "Simulation");
  write(db, () => simulateWork(db, project, crowd, 120, truth, random));
  await applyAllChanges(db);

  await refitWeights(db, project, DEMO_JOB);
  const reviewer = (name: string): User => {
    const user = member(name, "reviewer");
    createCredential(db, user.id, "token", "Simulation");
    return user;
  };
  const [checker, decider] = [reviewer("simulated-checker"), reviewer("simulated-reviewer")];
  write(db, () => simulateReview(db, project, checker, decider, truth, random));
  await refitWeights(db, project, DEMO_JOB);
  await runStandIn(db, project);
  const experienced = getUser(db, "simulated-average");
  await addSampleProjects(db, getUser(db, "simulated-careful"), visitors.reviewer, [
    visitors.annotator,
    experienced,
  ]);
  spreadOverDays(db, 6);
  return { ...visitors, experienced };
}
