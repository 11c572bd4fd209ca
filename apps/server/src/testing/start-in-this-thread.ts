import { EventEmitter, once } from "node:events";
import { performJob } from "../app/perform-job.ts";

const running = new Map();

/** Stands in for `startWorker`, where a test starts many jobs: from source, a thread takes a second to load. */
export function startInThisThread(data) {
  const worker = Object.assign(new EventEmitter(), { terminate: async () => {} });
  running.set(data.job.id, worker);
  setImmediate(async () => {
    await performJob(data, (warning) => worker.emit("message", warning)).catch((error) =>
      worker.emit("error", error),
    );
    running.delete(data.job.id);
    worker.emit("exit");
  });
  return worker;
}

/** Waits for such a job without polling, and throws what its thread would have logged as a failure. */
export async function jobEnded(id) {
  if (running.has(id)) await once(running.get(id), "exit");
}
