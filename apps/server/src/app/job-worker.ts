/** The entry point of a job's thread. */
import { parentPort, workerData } from "node:worker_threads";
import type { WorkerData } from "../store/jobs/job-runner.ts";
import { performJob } from "./perform-job.ts";

// A failure reaches the server as the thread's error.
void performJob(workerData as WorkerData, (warning) => parentPort?.postMessage(warning));
