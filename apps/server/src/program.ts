/** What the server's bundle holds. Nothing of a part is evaluated until it is called for. */

export const cli = (): Promise<unknown> => import("./cli.ts");

export const jobWorker = (): Promise<unknown> => import("./app/job-worker.ts");

/** Evaluates the server's modules and starts nothing, so that the build can put them in the code cache. */
export const warmUp = (): Promise<unknown> => import("./app/serve.ts");
