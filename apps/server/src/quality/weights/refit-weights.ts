import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { MOST_SENT_TO_REVIEW, stopsAtError } from "@stepmark/core";
import { type Db, inserter, labelerWeights, tryLock, weightFits, withSnapshot, write } from "@stepmark/db";
import { fitWeights } from "@stepmark/quality";
import { eq } from "drizzle-orm";
import { applyAllChanges } from "../../queue/apply-changes.ts";
import { deriveSolutionState } from "../../queue/derive-solution-state.ts";
import { requestChangesTo } from "../../queue/request-changes.ts";
import { loadSolutionFacts } from "../../queue/solution-facts.ts";
import { isWeighted } from "../../queue/stored-weights.ts";
import type { JobContext } from "../../store/jobs/run-job.ts";
import { getProjectById, type Project } from "../../store/projects.ts";
import { projectStamp } from "../../store/reports/compute-report.ts";
import { collectEvidence, labelledSolutions } from "./collect-evidence.ts";

/** A busy project is refitted at most this often, and for at most a tenth of the time. */
const SHORTEST_GAP_MS = 10_000;

const insertWeight = inserter(labelerWeights);

export function findFit(db: Db, projectId: number): typeof weightFits.$inferSelect | undefined {
  return db.select().from(weightFits).where(eq(weightFits.projectId, projectId)).get();
}

/** Whether the server should refit a project's weights now. */
export function isRefitDue(db: Db, project: Project): boolean {
  if (!isWeighted(project)) return false;
  const fit = findFit(db, project.id);
  if (!fit) return true;
  const rested = Math.abs(Date.now() - fit.fittedAt) >= Math.max(SHORTEST_GAP_MS, 10 * fit.tookMs);
  return rested && fit.stamp !== projectStamp(db, project.id);
}

/** Under weighted consensus, fits the weights to the project as it stands, and updates the verdicts that they change. */
export async function refitWeights(db: Db, { id }: Project, job: Pick<JobContext, "report">): Promise<void> {
  if (!isWeighted(getProjectById(db, id))) return;
  let lock = tryLock(db.folder, `weights-${id}`);
  for (; !lock; lock = tryLock(db.folder, `weights-${id}`)) {
    await sleep(100);
    job.report(0, () => "Waiting for the weights");
  }
  try {
    await applyAllChanges(db);
    if (findFit(db, id)?.stamp !== projectStamp(db, id)) await refit(db, id, job);
  } finally {
    lock.release();
  }
}

async function refit(db: Db, projectId: number, job: Pick<JobContext, "report">): Promise<void> {
  const fittedAt = Date.now();
  const report = (): void => job.report(0, () => "Weighing the labelers");
  const { stamp, crowd, labelers } = await withSnapshot(db, (snapshot) => ({
    stamp: projectStamp(snapshot, projectId),
    ...fitWeights(collectEvidence(snapshot, getProjectById(snapshot, projectId), report)),
  }));
  write(db, () => {
    const fit = { crowd, stamp: null, fittedAt, tookMs: Date.now() - fittedAt };
    db.insert(weightFits)
      .values({ projectId, leastSure: [], ...fit })
      .onConflictDoUpdate({ target: weightFits.projectId, set: fit })
      .run();
    db.delete(labelerWeights).where(eq(labelerWeights.projectId, projectId)).run();
    for (const [labeler, weight] of labelers) insertWeight(db, { projectId, labeler, weight });
  });

  // What is written from here on uses the new weights, and what was written before is in this second snapshot.
  const { changed, leastSure } = await withSnapshot(db, (snapshot) =>
    judgeAgain(snapshot, getProjectById(snapshot, projectId), report),
  );
  write(db, () => {
    requestChangesTo(db, projectId, changed, {});
    db.update(weightFits)
      .set({ stamp, leastSure, tookMs: Date.now() - fittedAt })
      .where(eq(weightFits.projectId, projectId))
      .run();
  });
  await applyAllChanges(db);
}

/** Finds the solutions whose state the stored weights change, and the finished ones that they are least sure of. */
function judgeAgain(
  db: Db,
  project: Project,
  onSolution: () => void,
): { changed: number[]; leastSure: number[] } {
  const changed: number[] = [];
  const finished: { id: number; confidence: number }[] = [];
  for (const solution of labelledSolutions(db, project.id)) {
    onSolution();
    const facts = loadSolutionFacts(db, project, solution);
    const { columns, open, confidence } = deriveSolutionState(solution, facts);
    // Under `every-step` a verdict can change after its first error, which only whom it overrules would show.
    const mayChangeUnseen = solution.disagreed && !stopsAtError(project.protocol);
    if (
      mayChangeUnseen ||
      open !== (solution.queuePartition !== null) ||
      !isDeepStrictEqual(solution, { ...solution, ...columns })
    )
      changed.push(solution.id);
    if (columns.state === "done" && !facts.review && confidence !== undefined)
      finished.push({ id: solution.id, confidence });
  }
  finished.sort((a, b) => a.confidence - b.confidence);
  return { changed, leastSure: finished.slice(0, MOST_SENT_TO_REVIEW).map(({ id }) => id) };
}
