import { formatDuration, formatNumber, plural, type RunPlan, type RunTally } from "@stepmark/core";
import { type Db, type RunRow, write } from "@stepmark/db";
import { explainError } from "../explain-error.ts";
import { logChange } from "../store/audit-log.ts";
import { emitEvent } from "../store/events.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import { createCaller } from "./caller.ts";
import { makeCalls } from "./make-calls.ts";
import { contextOf, KINDS, planRun } from "./plan-run.ts";
import { getRun, lockRuns, updateRun } from "./runs.ts";

const WATCH_EVERY_MS = 100;

/** Does a stored run's work, or what is left of it, and stores how it ended. */
export async function executeRun(
  db: Db,
  project: Project,
  id: number,
  job: JobContext,
  onPlan?: (plan: RunPlan) => void,
): Promise<void> {
  const run = getRun(db, id);
  try {
    const lock = lockRuns(db, project.id, run.options);
    const complete = await runCalls(db, project, run, job, onPlan).finally(lock.release);
    endRun(db, run, { state: complete ? "done" : "capped" });
  } catch (error) {
    const known = explainError(error);
    const message = known?.message ?? "Stepmark failed to do this. The cause is in the server's log.";
    if (known && known.code !== "cancelled")
      job.warn?.("a run stopped", { run: id, model: run.options.model, code: known.code });
    endRun(
      db,
      run,
      known?.code === "cancelled" ? { state: "cancelled" } : { state: "failed", error: message },
    );
    throw error;
  }
}

/** Gives false if the cap left work undone. */
async function runCalls(
  db: Db,
  project: Project,
  { id, options, prompt, tally }: RunRow,
  job: JobContext,
  onPlan?: (plan: RunPlan) => void,
): Promise<boolean> {
  const context = contextOf(db, project, options, prompt);
  const kind = KINDS[options.kind];
  const targets = kind.targets(context);
  const plan = await planRun(context, job, targets);
  onPlan?.(plan);
  // A run that is resumed keeps what it has spent, tries its failed calls again, and stores its results anew.
  Object.assign(tally, { plan: tally.plan ?? plan, failures: [], results: 0 });
  const wanted = tally.answered + plan.calls;
  const save = (): void => updateRun(db, id, { tally });
  save();

  const halt = new AbortController();
  const caller = await createCaller(context, tally, save, halt.signal);
  // On a timer, so that a cancellation is noticed while every call is waiting.
  const watch = setInterval(() => {
    try {
      reportProgress(job, tally, wanted, caller.pausedMs());
    } catch (error) {
      halt.abort(error);
    }
  }, WATCH_EVERY_MS);
  const complete = await makeCalls(context, targets, caller, halt, () => tally.results++);
  clearInterval(watch);
  for (const { kind, count, example } of tally.failures) {
    // Only this kind of message is safe to log. The others may quote a prompt or a reply.
    const cause = kind === "unreachable" ? example : undefined;
    job.warn?.("model calls failed", { run: id, model: options.model, kind, count, cause });
  }

  // What a server gave before it failed is still worth storing. A cancellation should not wait for that.
  const cancelled = halt.signal.aborted && explainError(halt.signal.reason)?.code === "cancelled";
  if (kind.finish && !cancelled) tally.results = await kind.finish(context, targets, job);
  halt.signal.throwIfAborted();
  return complete;
}

function reportProgress(job: JobContext, tally: RunTally, wanted: number, pausedMs: number): void {
  const failed = tally.failures.reduce((sum, { count }) => sum + count, 0);
  job.report((tally.answered + failed) / Math.max(1, wanted), () =>
    [
      `${formatNumber(tally.answered)} of ${plural(wanted, "call")} answered`,
      failed > 0 && `${formatNumber(failed)} failed`,
      plural(tally.promptTokens + tally.completionTokens, "token"),
      pausedMs > 1000 && `waiting ${formatDuration(pausedMs)} as the server asked`,
    ]
      .filter(Boolean)
      .join(", "),
  );
}

function endRun(db: Db, { id, projectId, actor, options, tally }: RunRow, outcome: Partial<RunRow>): void {
  write(db, () => {
    // A server that shuts down cancels its jobs, having marked their runs to be resumed.
    const toResume = outcome.state === "cancelled" && getRun(db, id).state === "interrupted";
    updateRun(db, id, { tally, ...(!toResume && outcome) });
    const cost = `${plural(tally.calls, "call")} and ${plural(tally.promptTokens + tally.completionTokens, "token")}`;
    if (!toResume) {
      const { kind, model } = options;
      emitEvent(db, projectId, "run.finished", {
        run: id,
        by: actor,
        kind,
        model,
        state: outcome.state ?? null,
        calls: tally.calls,
        results: tally.results,
      });
    }
    const ending = toResume ? "interrupted" : outcome.state;
    logChange(
      db,
      projectId,
      actor,
      "data",
      `Ran ${options.kind} with ${options.model}: ${cost} (${ending}).`,
    );
  });
}
