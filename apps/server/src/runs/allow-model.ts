import { allowedModels, type Db, projects, runs, write } from "@stepmark/db";
import { and, eq, inArray, sql } from "drizzle-orm";
import { getModel } from "../llm/models.ts";
import { logChange } from "../store/audit-log.ts";
import { askToCancel } from "../store/jobs/jobs.ts";
import { updateRun } from "./runs.ts";

export function setModelAllowed(
  db: Db,
  actor: string,
  projectId: number,
  name: string,
  allowed: boolean,
): void {
  write(db, () => {
    const model = getModel(db, name).name;
    const { changes } = allowed
      ? db.insert(allowedModels).values({ projectId, model }).onConflictDoNothing().run()
      : db
          .delete(allowedModels)
          .where(and(eq(allowedModels.projectId, projectId), eq(allowedModels.model, model)))
          .run();
    if (changes === 0) return;
    if (!allowed) stopUsing(db, projectId, model);
    logChange(
      db,
      projectId,
      actor,
      "settings",
      `${allowed ? "Allowed" : "Stopped"} the use of the model ${model}.`,
    );
  });
}

/** Ends the project's runs with a model, and takes it off the labelling screen. */
function stopUsing(db: Db, projectId: number, model: string): void {
  const unfinished = and(eq(runs.projectId, projectId), inArray(runs.state, ["running", "interrupted"]));
  for (const run of db.select().from(runs).where(unfinished).all()) {
    if (run.options.model.trim().normalize("NFC") !== model) continue;
    if (run.state === "interrupted") updateRun(db, run.id, { state: "cancelled" });
    else if (run.jobId) askToCancel(db, run.jobId);
  }
  db.update(projects)
    .set({ settings: sql`json_remove(${projects.settings}, '$.model')` })
    .where(and(eq(projects.id, projectId), sql`${projects.settings} ->> 'model' = ${model}`))
    .run();
}
