import {
  describeHeldOut,
  describeInvalid,
  formatPercent,
  type HeldOutResult,
  type Image,
  importOptionsSchema,
  plural,
  type SolutionRecord,
  UserError,
} from "@stepmark/core";
import { type Db, heldOutProblems, problems, write, writeInBatches } from "@stepmark/db";
import { openFile } from "@stepmark/formats";
import { chooseHeldOut } from "@stepmark/scoring";
import { sql } from "drizzle-orm";
import { withSource } from "../imports/file-source.ts";
import { filesInFolder } from "../imports/files-in-folder.ts";
import { importFile } from "../imports/import-file.ts";
import { withImportLock } from "../imports/import-lock.ts";
import { ImageLoader } from "../imports/load-images.ts";
import { findProblem, storeProblem } from "../queue/store-solution.ts";
import { logChange } from "../store/audit-log.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import { countHeldOut, problemsInScope } from "./problems-in-scope.ts";

export type HoldOutRequest = { share: number; seed: number } | HeldOutFile;
type Problem = Pick<SolutionRecord, "problem" | "images" | "expectedAnswer" | "referenceSolution">;

export async function holdOut(
  db: Db,
  project: Project,
  request: HoldOutRequest,
  job: JobContext,
): Promise<HeldOutResult> {
  if ("share" in request) {
    return withImportLock(db, project.id, job, async () => {
      const all = problemsInScope(db, project.id, "all", job);
      const idOf = new Map(Array.from(all, ({ id, hash }) => [hash.toString("hex"), id]));
      const ids = chooseHeldOut(idOf.keys(), request).flatMap((hash) => idOf.get(hash) ?? []);
      return markHeldOut(db, project, job.actor, ids, 0, `a share of ${formatPercent(request.share)}`);
    });
  }

  const isStored = (problem: string, images?: Image[]): boolean =>
    findProblem(db, project.id, problem, images) !== undefined;
  const { format, found } = await readProblems(request, job, isStored);
  const unseen = found.filter(({ problem, images }) => !isStored(problem, images)).length;
  // A file of problems also brings expected answers and metadata. Another file's solutions are not wanted.
  if (format === "problems")
    await importFile(db, project, { ...request, options: importOptionsSchema.parse({ as: "pool" }) }, job);
  return withImportLock(db, project.id, job, async () => {
    const ids: number[] = [];
    const origin = { projectId: project.id, importId: null };
    await writeInBatches(db, () => {
      const next = found[ids.length];
      if (next)
        ids.push(
          (findProblem(db, project.id, next.problem, next.images) ?? storeProblem(db, origin, next)).id,
        );
      return next !== undefined;
    });
    return markHeldOut(db, project, job.actor, ids, unseen, request.fileName);
  });
}

function readProblems(
  { path, fileName, imageFolder }: HeldOutFile,
  job: JobContext,
  isStored: (problem: string) => boolean,
): Promise<{ format: string; found: Problem[] }> {
  return withSource(path, async (source) => {
    const file = await openFile(
      source,
      {},
      { wholeFile: true, onProgress: () => job.report(0, () => "Reading the file") },
    );
    const found = new Map<string, Problem>();
    const loader = new ImageLoader(imageFolder === undefined ? undefined : filesInFolder(imageFolder));
    for await (const item of file.items) {
      if (!("record" in item)) {
        const fault = "invalid" in item ? item.invalid : { field: null, cause: "names no problem" };
        const where = describeInvalid({ place: item.place, ...fault });
        throw new UserError("invalid-records", `Nothing was held out. Fix ${fileName}:\n${where}`, 422);
      }
      const record = await loader.load(item.record, item.place);
      const { problem, images, expectedAnswer, referenceSolution } = record;
      // The same question may be stored without its options or its pictures, and must not be trained on either.
      for (const former of [record.formerProblem, record.withPlaceholders?.problem])
        if (former !== undefined && isStored(former))
          found.set(former, { problem: former, expectedAnswer, referenceSolution });
      const key = problem + (images ?? []).map(({ url }) => url).join();
      if (!found.has(key)) found.set(key, { problem, images, expectedAnswer, referenceSolution });
      job.report(file.progress(), () => `Read ${plural(found.size, "problem")}`);
    }
    return { format: file.format, found: [...found.values()] };
  });
}

function markHeldOut(
  db: Db,
  project: Project,
  actor: string,
  ids: number[],
  unseen: number,
  source: string,
): HeldOutResult {
  const given = sql`(select value from json_each(${JSON.stringify(ids)}))`;
  return write(db, () => {
    // They no longer belong to an import, so that undoing it and importing again cannot release them.
    db.run(sql`update ${problems} set import_id = null where id in ${given}`);
    const { changes: added } = db.run(sql`insert or ignore into ${heldOutProblems} (problem_id, project_id)
      select value, ${project.id} from ${given}`);
    const result = { added, unseen, total: countHeldOut(db, project.id) };
    if (added > 0) logChange(db, project.id, actor, "data", `${describeHeldOut(result)} Source: ${source}.`);
    return result;
  });
}

interface HeldOutFile {
  path: string;
  fileName: string;
  imageFolder?: string;
}
