// Stands in for app/start-worker.ts in tests. A job's thread takes a second to start from source, and a tenth from a bundle.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { ROOT } from "../../../../scripts/setup.js";

const BUILD = join(ROOT, "node_modules/.cache/stepmark-tests");

/** Vitest runs this once, before the tests. */
export async function setup() {
  const { bundleServer } = await import("../../../../scripts/bundle-server.js");
  await bundleServer(BUILD);
  writeFileSync(join(BUILD, "package.json"), JSON.stringify({ type: "module" }));
}

export function startWorker(workerData) {
  return new Worker(join(BUILD, "server/job-worker.js"), { workerData, execArgv: [] });
}
