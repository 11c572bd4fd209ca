import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type ImportOptions,
  importOptionsSchema,
  type JsonObject,
  NO_ERROR,
  type Role,
  seededRandom,
  selectionOptionsSchema,
} from "@stepmark/core";
import { type Db, solutions, type User, write } from "@stepmark/db";
import { sql } from "drizzle-orm";
import { createCredential } from "../accounts/credentials.ts";
import { importFile } from "../imports/import-file.ts";
import { submitAnnotation } from "../labelling/submit-annotation.ts";
import { setMembership } from "../people/members.ts";
import { createUser } from "../people/users.ts";
import { changeSettings } from "../projects/change-settings.ts";
import { createProject } from "../projects/create-project.ts";
import { applyAllChanges } from "../queue/apply-changes.ts";
import { requestChanges } from "../queue/request-changes.ts";
import { decideCase } from "../review/decide-case.ts";
import { openCase } from "../review/review-case.ts";
import { reviewQueue } from "../review/review-queue.ts";
import { claimSpotChecks } from "../review/spot-checks.ts";
import { runSelectionJob } from "../scorers/selection-job.ts";
import { asGold, demoSamples, demoSolutions, scored } from "./records.ts";
import { simulatedAnswer, simulateWork, spreadOverDays, type Truth } from "./simulate.ts";
import { TRACES } from "./traces.ts";

export const DEMO_PROJECT = "Demo (simulated)";

const CROWD = [
  { name: "simulated-careful", exam: 1, work: 0.97, secondsPerStep: 32 },
  { name: "simulated-steady", exam: 1, work: 0.93, secondsPerStep: 24 },
  { name: "simulated-average", exam: 1, work: 0.88, secondsPerStep: 20 },
  { name: "simulated-hasty", exam: 1, work: 0.05, secondsPerStep: 0.5 },
  { name: "simulated-guessing", exam: 0, work: 0, secondsPerStep: 8 },
];

/** Fills an empty data folder with the demo project. Returns the accounts that a visitor can use. */
export async function populateDemo(db: Db): Promise<Record<Role, User>> {
  const random = seededRandom("demo");
  const job = { id: "demo", actor: "demo", report: (): void => {} };
  const { id } = createProject(db, job.actor, DEMO_PROJECT, "first-error");
  const project = changeSettings(db, job.actor, id, {
    overlap: 2,
    "screening.questions": 4,
    "screening.showAnswers": true,
    "gold.share": 0.25,
    "gold.feedbackBatch": 5,
  });
  const load = (
    fileName: string,
    lines: JsonObject[],
    options: Partial<ImportOptions> = {},
  ): Promise<unknown> => {
    const path = join(db.folder, fileName);
    writeFileSync(path, lines.map((line) => JSON.stringify(line)).join("\n"));
    return importFile(db, project, { path, fileName, options: importOptionsSchema.parse(options) }, job);
  };

  const [exam, gold, tasks, samples] = [
    demoSolutions(0, 1),
    demoSolutions(1, 8),
    demoSolutions(8, 26),
    demoSamples(26, 29, random),
  ];
  await load("practice.jsonl", gold.slice(0, 1).map(asGold), { as: "practice" });
  await load("screening.jsonl", exam.map(asGold), { as: "screening" });
  await load("gold.jsonl", gold.slice(1).map(asGold), { as: "gold" });
  await load(
    "solutions.jsonl",
    tasks.map((each) => scored(each, 0.85, random)),
    { scorer: "simulated-prm" },
  );
  await load(
    "samples.jsonl",
    samples.map((each) => scored(each, 0.85, random)),
    { as: "pool", scorer: "simulated-prm" },
  );
  await load(
    "weaker.jsonl",
    samples.map((each) => scored(each, 0.5, random)),
    { as: "pool", scorer: "simulated-weak-prm" },
  );
  await runSelectionJob(
    db,
    project,
    { select: selectionOptionsSchema.parse({ scorer: "simulated-prm", count: 24 }) },
    job,
  );
  await applyAllChanges(db);

  const verdicts = new Map(
    [...exam, ...gold, ...tasks, ...samples].map(({ line, firstError }) => [line.steps.join(), firstError]),
  );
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
  // An account with no way in is not counted on to break ties.
  for (const { user } of crowd) createCredential(db, user.id, "token", "Simulation");
  write(db, () => simulateWork(db, project, crowd, 95, truth, random));
  await applyAllChanges(db);

  const reviewer = member("simulated-reviewer", "reviewer");
  createCredential(db, reviewer.id, "token", "Simulation");
  write(db, () => {
    for (const task of claimSpotChecks(db, project, reviewer, 15, random).assignments)
      submitAnnotation(db, reviewer, task.id, simulatedAnswer(task, truth, 1, 30, random));
    for (const { id } of reviewQueue(db, project, reviewer, "review").cases.slice(0, 2)) {
      const task = {
        ...openCase(db, project, reviewer, id).task,
        id: "",
        stage: "spot-check" as const,
        draft: null,
      };
      const { activeMs, ...labels } = simulatedAnswer(task, truth, 1, 30, random);
      decideCase(db, project, reviewer, id, {
        action: "label",
        labels,
        activeMs,
        asGold: false,
        note: "A simulated decision.",
      });
    }
  });
  await load("traces.jsonl", TRACES);
  // So that a visitor meets them early.
  requestChanges(db, sql`${solutions.importId} = (select max(id) from imports)`, { prioritised: true });
  await applyAllChanges(db);
  spreadOverDays(db, 6);
  return visitors;
}
