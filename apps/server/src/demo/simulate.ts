import { type AssignmentView, NO_ERROR, type Random, type Submission, takesRating } from "@stepmark/core";
import { annotations, type Db, revisions, type User } from "@stepmark/db";
import { sql } from "drizzle-orm";
import { claimAssignments } from "../labelling/claim-assignments.ts";
import { submitAnnotation } from "../labelling/submit-annotation.ts";
import { decideCase } from "../quality/review/decide-case.ts";
import { openCase } from "../quality/review/review-case.ts";
import { reviewQueue } from "../quality/review/review-queue.ts";
import { claimSpotChecks } from "../quality/review/spot-checks.ts";
import type { Project } from "../store/projects.ts";

export interface Simulated {
  user: User;
  /** The chance of the true verdict, in the exam and afterwards. */
  exam: number;
  work: number;
  secondsPerStep: number;
}

export type Truth = (task: AssignmentView) => number;

/** What a simulated person submits: the true first error with probability `accuracy`, else another. */
export function simulatedAnswer(
  task: AssignmentView,
  truth: Truth,
  accuracy: number,
  secondsPerStep: number,
  random: Random,
): Submission {
  const options = [NO_ERROR, ...task.steps.flatMap((step, index) => (takesRating(step) ? [index] : []))];
  const others = options.filter((option) => option !== truth(task));
  const firstError =
    random() < accuracy ? truth(task) : (others[Math.floor(random() * others.length)] ?? NO_ERROR);
  const read = firstError === NO_ERROR ? task.steps : task.steps.slice(0, firstError + 1);
  const steps = read.map((step, index): Submission["steps"][number] => {
    if (!takesRating(step)) return { rating: null };
    if (index === firstError)
      return { rating: -1, ...(task.stage === "work" && random() < 0.03 && { unsure: true }) };
    // A step with no figures in it only talks about the plan, and most people call that neutral.
    return { rating: /\d/.test(step.text) === random() < 0.93 ? 1 : 0 };
  });
  const activeMs = Math.round(1000 * secondsPerStep * (read.length + 1) * (0.6 + random()));
  return { steps, finishReason: firstError === NO_ERROR ? "solution" : "found_error", activeMs };
}

/** Everyone takes a task in turn, through the same actions as the API's. */
export function simulateWork(
  db: Db,
  project: Project,
  crowd: Simulated[],
  turns: number,
  truth: Truth,
  random: Random,
): void {
  for (let turn = 0; turn < turns; turn++) {
    for (const { user, exam, work, secondsPerStep } of crowd) {
      const [task] = claimAssignments(db, project, user, 1, random).assignments;
      if (!task) continue;
      const answer = simulatedAnswer(
        task,
        truth,
        task.stage === "work" ? work : exam,
        secondsPerStep,
        random,
      );
      const givesUp = task.stage === "work" && random() < 0.02;
      submitAnnotation(
        db,
        user,
        task.id,
        givesUp ? { ...answer, steps: [], finishReason: "give_up", reason: "A simulated give-up." } : answer,
      );
    }
  }
}

/** Some spot checks, a decision on each that differed, and two more. The most urgent cases are left for a visitor. */
export function simulateReview(
  db: Db,
  project: Project,
  checker: User,
  reviewer: User,
  truth: Truth,
  random: Random,
): void {
  for (const task of claimSpotChecks(db, project, checker, 40, random).assignments)
    submitAnnotation(db, checker, task.id, simulatedAnswer(task, truth, 0.95, 30, random));
  const { cases } = reviewQueue(db, project, reviewer, "review");
  const failedChecks = cases.filter(({ reason }) => reason === "spot-check");
  for (const { id } of new Set([...failedChecks, ...cases.slice(-2)])) {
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
}

/** Spreads the simulated work over the last days, in its order, so that the plots and the time report have a past. */
export function spreadOverDays(db: Db, days: number): void {
  const gap = sql`(${days * 86_400_000} / (select max(id) from annotations))`;
  db.update(annotations)
    .set({ createdAt: sql`cast(created_at - ((select max(id) from annotations) - id) * ${gap} as integer)` })
    .run();
  const createdAt = sql`(select created_at from annotations where id = annotation_id)`;
  db.update(revisions)
    .set({ timestamp: sql`strftime('%Y-%m-%dT%H:%M:%f000', ${createdAt} / 1000.0, 'unixepoch')` })
    .run();
}
