import { setTimeout as sleep } from "node:timers/promises";
import type { Worker } from "node:worker_threads";
import { type Job, type JobKind, UserError } from "@stepmark/core";
import type { Db, JobRow } from "@stepmark/db";
import type { FastifyBaseLogger } from "fastify";
import { askToCancel, createJob, getJob, type NewJob } from "./jobs.ts";

/** Runs the server's jobs, each in a thread of its own with its own connection. */
export interface JobRunner {
  start(spec: NewJob): Job;
  /** For a route that answers with a job's result. It throws the job's failure. */
  run<Result>(spec: NewJob): Promise<Result>;
  isRunning(kind: JobKind, where?: (job: JobRow) => boolean): boolean;
  countRunning(kind: JobKind): number;
  /** Set once the server has begun to shut down, after which nobody should wait for a job. */
  closing: boolean;
  /** Cancels them all, and waits. */
  stop(): Promise<void>;
}

export interface WorkerData {
  folder: string;
  job: JobRow;
}

/** What a job's thread sends for the log. */
export interface Warning {
  event: string;
  detail: object;
}

const GRACE_MS = 5000;

export function createJobRunner(
  db: Db,
  log: FastifyBaseLogger,
  startWorker: (data: WorkerData) => Worker,
): JobRunner {
  const running = new Set<{ job: JobRow; worker: Worker; ended: Promise<void> }>();
  return {
    closing: false,

    start(spec) {
      const { job, release } = createJob(db, spec);
      const worker = startWorker({ folder: db.folder, job });
      worker.on("error", (error) => log.error({ err: error, job: job.id, kind: job.kind }, "job failed"));
      worker.on("message", ({ event, detail }: Warning) => log.warn({ ...detail, job: job.id }, event));
      const ended = new Promise<void>((resolve) => worker.on("exit", () => resolve())).then(() => {
        running.delete(entry);
        release();
      });
      const entry = { job, worker, ended };
      running.add(entry);
      return job;
    },

    async run<Result>(spec: NewJob) {
      const { id } = this.start(spec);
      await [...running].find(({ job }) => job.id === id)?.ended;
      const { result, error } = getJob(db, id);
      if (error)
        throw Object.assign(new UserError(error.code, error.message, error.status ?? 500), {
          fields: error.fields,
        });
      return result as Result;
    },

    isRunning: (kind, where) => [...running].some(({ job }) => job.kind === kind && (where?.(job) ?? true)),

    countRunning: (kind) => [...running].filter(({ job }) => job.kind === kind).length,

    async stop() {
      await Promise.all(
        [...running].map(async ({ job, worker, ended }) => {
          try {
            askToCancel(db, job.id);
            await Promise.race([ended, sleep(GRACE_MS, undefined, { ref: false })]);
          } catch (error) {
            log.error({ err: error, job: job.id, kind: job.kind }, "job could not be cancelled");
          }
          await worker.terminate();
          await ended;
        }),
      );
    },
  };
}
