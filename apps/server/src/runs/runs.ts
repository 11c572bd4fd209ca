import { type ModelRun, type RunOptions, scorerNameOf, UserError } from "@stepmark/core";
import { type Db, type Lock, type Model, type RunRow, runs, tryLock, write } from "@stepmark/db";
import { desc, eq } from "drizzle-orm";
import { getModel } from "../llm/models.ts";
import { getPrompt } from "../llm/prompts.ts";
import { readKey } from "../llm/transport.ts";
import { getJob } from "../store/jobs/jobs.ts";
import type { Services } from "../store/services.ts";
import { findRunScorer } from "./kinds/store-scores.ts";

/** Two runs of one kind at once could both pay for the same reply. */
export function lockRuns(db: Db, projectId: number, { kind, model }: RunOptions): Lock {
  const name = Buffer.from(model).toString("base64url").slice(0, 200);
  const lock = tryLock(db.folder, `run-${projectId}-${kind}-${name}`);
  if (lock) return lock;
  throw new UserError(
    "run-under-way",
    `A ${kind} run with ${model} is under way in this project. Wait for it, or cancel it.`,
    409,
  );
}

/** A run's model, if it is of the sort that the run needs. */
export function modelFor(db: Db, { kind, model: name }: RunOptions): Model {
  const model = getModel(db, name);
  if ((kind === "score") === (model.reward !== null)) return model;
  const why = model.reward
    ? "is a reward model, so it can only score."
    : "is a chat model. To score with it, add it again with --reward, or have it judge.";
  throw new UserError("wrong-model", `${model.name} ${why}`, 409).about("model");
}

/** A reward model takes no prompt: it is asked as it was trained. */
export function templateFor(db: Db, projectId: number, { kind }: RunOptions): string {
  return kind === "score" ? "" : getPrompt(db, projectId, kind).text;
}

/** Stores a run, having checked all that can be checked without a call. */
export function createRun(
  db: Db,
  projectId: number,
  actor: string,
  options: RunOptions,
  jobId?: string,
): RunRow {
  readKey(modelFor(db, options));
  findRunScorer(db, projectId, options);
  lockRuns(db, projectId, options).release();
  const tally = {
    plan: null,
    calls: 0,
    answered: 0,
    failures: [],
    promptTokens: 0,
    completionTokens: 0,
    results: 0,
  };
  const prompt = templateFor(db, projectId, options);
  return write(db, () =>
    db
      .insert(runs)
      .values({ projectId, jobId, actor, options, prompt, tally, state: "running", createdAt: Date.now() })
      .returning()
      .get(),
  );
}

export function getRun(db: Db, id: number): RunRow {
  const run = db.select().from(runs).where(eq(runs.id, id)).get();
  if (!run) throw new UserError("not-found", "This run has been deleted.", 404);
  return run;
}

export function updateRun(db: Db, id: number, values: Partial<RunRow>): void {
  db.update(runs).set(values).where(eq(runs.id, id)).run();
}

export function startRunJob({ db, jobs }: Services, { id, projectId, actor }: RunRow): void {
  updateRun(db, id, { state: "running" });
  updateRun(db, id, { jobId: jobs.start({ kind: "run", projectId, actor, input: { run: id } }).id });
}

export function describeRun(db: Db, id: number): ModelRun {
  const { jobId } = getRun(db, id);
  const job = jobId === null ? null : getJob(db, jobId);
  // Read after the job, since a run ends just before its job does.
  const { options, state, tally, error, createdAt } = getRun(db, id);
  return {
    ...{ id, options, ...tally, error, job, createdAt },
    scorer: scorerNameOf(options),
    state: state === "running" && job?.state !== "running" ? "interrupted" : state,
    failed: tally.failures.reduce((sum, { count }) => sum + count, 0),
  };
}

export function listRuns(db: Db, projectId: number): ModelRun[] {
  return db
    .select({ id: runs.id })
    .from(runs)
    .where(eq(runs.projectId, projectId))
    .orderBy(desc(runs.id))
    .limit(20)
    .all()
    .map(({ id }) => describeRun(db, id));
}
