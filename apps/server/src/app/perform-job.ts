import { type JobKind, UserError } from "@stepmark/core";
import { closeDatabase, type Db, openDatabase } from "@stepmark/db";
import { applyAllChanges } from "../queue/apply-changes.ts";
import { fillSearchIndex } from "../solutions/search/fill-search-index.ts";
import type { Warning, WorkerData } from "../store/jobs/job-runner.ts";
import { type JobContext, runJob } from "../store/jobs/run-job.ts";
import { getProjectById, type Project } from "../store/projects.ts";

type Work = (db: Db, project: Project, input: never, job: JobContext) => unknown;

/** The work of each kind of job that belongs to a project. Only the one that is needed is loaded. */
const WORK: Record<Exclude<JobKind, "changes" | "indexing">, () => Promise<Work>> = {
  import: async () => (await import("../imports/import-file.ts")).importFile,
  preview: async () => {
    const { previewFile } = await import("../imports/preview-file.ts");
    return (_db, project, { path, options }) => previewFile(project, path, options);
  },
  cleanup: async () => (await import("../imports/clean-up-imports.ts")).cleanUpImports,
  promotion: async () => (await import("../quality/gold/promote-gold.ts")).promoteGold,
  export: async () => (await import("../exports/export-project.ts")).exportToFile,
  undo: async () => (await import("../imports/undo-import.ts")).undoImport,
  deletion: async () => (await import("../projects/lifecycle/delete-project.ts")).deleteProject,
  selection: async () => (await import("../scorers/selection-job.ts")).runSelectionJob,
  run: async () => (await import("../runs/run-job.ts")).runModelJob,
  weights: async () => {
    const { refitWeights } = await import("../quality/weights/refit-weights.ts");
    return (db, project, _input, job) => refitWeights(db, project, job);
  },
  report: async () => (await import("./reports.ts")).runReportJob,
};

/** Does a job on a connection of its own. `post` sends a warning to the server's log. */
export async function performJob(
  { folder, job }: WorkerData,
  post: (warning: Warning) => void,
): Promise<void> {
  const db = openDatabase(folder);
  const warn = (event: string, detail: object): void => post({ event, detail });
  try {
    await runJob(db, job, async (context) => {
      if (job.kind === "changes") return applyAllChanges(db, context);
      if (job.kind === "indexing") return fillSearchIndex(db, context);
      const work = await WORK[job.kind]();
      return work(db, getProjectById(db, job.projectId ?? 0), job.input as never, { ...context, warn });
    });
  } catch (error) {
    // A user's mistake is in the job's row. Anything else is for the server's log.
    if (!(error instanceof UserError)) throw error;
  } finally {
    closeDatabase(db);
  }
}
