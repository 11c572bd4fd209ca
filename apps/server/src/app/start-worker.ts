import { Worker } from "node:worker_threads";
import type { WorkerData } from "../store/jobs/job-runner.ts";

/** Jobs stream their data, so a small young generation is enough. V8's default is three times this. */
const resourceLimits = { maxYoungGenerationSizeMb: 16 };

export function startWorker(workerData: WorkerData): Worker {
  if (!import.meta.url.endsWith(".ts"))
    return new Worker(new URL("./job-worker.js", import.meta.url), { workerData, resourceLimits });
  // From source, a worker has to set up its own TypeScript loader.
  const entry = JSON.stringify(new URL("./job-worker.ts", import.meta.url).href);
  return new Worker(`import("tsx/esm/api").then((tsx) => (tsx.register(), import(${entry})))`, {
    eval: true,
    execArgv: [],
    workerData,
  });
}
