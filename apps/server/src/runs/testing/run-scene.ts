import { runOptionsSchema, UserError } from "@stepmark/core";
import { samples, scores } from "@stepmark/db";
import { eq } from "drizzle-orm";
import { onTestFinished } from "vitest";
import { addModel } from "../../llm/models.ts";
import { createScene, inThisThread } from "../../testing/scene.ts";
import { executeRun } from "../execute-run.ts";
import { createRun, describeRun } from "../runs.ts";
import { startScriptedServer } from "./scripted-server.ts";

/** A scene with these records in the pool, and a scripted server connected as the model "m". */
export async function createRunScene(records, settings = {}) {
  const scene = await createScene(settings);
  const server = await startScriptedServer();
  onTestFinished(server.close);
  const connect = (name, more = {}) =>
    addModel(scene.db, "test", { name, url: server.url, model: name, ...more });
  connect("m");
  await scene.import(records, { as: "pool" });
  return Object.assign(scene, {
    server,
    connect,
    /** Carries a run out in this thread, and describes it however it ended. */
    async run(kind, more = {}, job = inThisThread) {
      const options = runOptionsSchema.parse({ kind, model: "m", ...more });
      const { id } = createRun(scene.db, scene.project().id, "test", options);
      await executeRun(scene.db, scene.project(), id, job).catch((error) => {
        if (!(error instanceof UserError)) throw error;
      });
      return describeRun(scene.db, id);
    },
    /** In the order of the samples. */
    scores: () =>
      scene.db
        .select()
        .from(scores)
        .innerJoin(samples, eq(samples.id, scores.sampleId))
        .orderBy(samples.id)
        .all()
        .map((row) => row.scores),
    async report(name) {
      await scene.refresh(name);
      return (await scene.admin.get(`~/${name}`)).value;
    },
  });
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const failureCounts = (run) =>
  Object.fromEntries(run.failures.map(({ kind, count }) => [kind, count]));
