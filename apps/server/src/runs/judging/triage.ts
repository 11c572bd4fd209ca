import { plural, shuffled, type TriageOptions, type TriageSummary, UserError } from "@stepmark/core";
import {
  type Db,
  generationSolutions,
  generations,
  solutions,
  triagePicks,
  triages,
  write,
} from "@stepmark/db";
import { and, eq, not, sql } from "drizzle-orm";
import { applyAllChanges } from "../../queue/apply-changes.ts";
import { isHeldOut, queueGeneration } from "../../scorers/queue-generation.ts";
import type { JobContext } from "../../store/jobs/run-job.ts";
import type { Project } from "../../store/projects.ts";
import { getJudge, judgedSolutions } from "./judged-solutions.ts";

/** A smaller sample would say next to nothing of the miss rate. */
const SMALLEST_SAMPLE = 20;

/**
 * Queues the pool's solutions in which the judge finds a risky step, and a random sample of those that it
 * passes. They go as one generation, so annotators cannot tell the two apart.
 */
export async function triage(
  db: Db,
  project: Project,
  name: string,
  { threshold, sampleShare, dryRun }: TriageOptions,
  job: JobContext,
): Promise<TriageSummary> {
  const judge = getJudge(db, project.id, name);
  const [risky, passed] = [[] as number[], [] as number[]];
  const inPool = and(eq(solutions.state, "pool"), not(isHeldOut(solutions.problemId)));
  for (const { solution, score } of judgedSolutions(db, judge, inPool)) {
    job.report(0, () => `Read ${plural(risky.length + passed.length, "solution")}`);
    const isRisky = score.stepScores?.some((chance) => chance !== null && chance < threshold);
    (isRisky ? risky : passed).push(solution.id);
  }
  const size = Math.max(SMALLEST_SAMPLE, Math.round(passed.length * sampleShare));
  const sample = shuffled(passed, Math.random).slice(0, size);
  const summary = { risky: risky.length, passed: passed.length, sampled: sample.length, generation: null };
  if (dryRun) return summary;

  const queued = write(db, () => {
    const ids = [...risky, ...sample];
    const { generation } = queueGeneration(db, project, job.actor, { ids, method: "triage", scorer: judge });
    if (generation === null) {
      const remedy = "Run the judge on the pool first.";
      throw new UserError(
        "nothing-to-triage",
        `${name} has rated nothing that is in the pool. ${remedy}`,
        409,
      );
    }
    const { id } = db
      .insert(triages)
      .values({
        projectId: project.id,
        scorerId: judge.id,
        threshold,
        passed: passed.length,
        createdAt: Date.now(),
      })
      .returning()
      .get();
    db.run(sql`insert into ${triagePicks} (triage_id, solution_id, risky)
      select ${id}, solution_id, solution_id not in (select value from json_each(${JSON.stringify(sample)}))
      from ${generationSolutions} join ${generations} on ${generations.id} = generation_id
      where ${generations.projectId} = ${project.id} and ${generations.number} = ${generation}`);
    return { ...summary, generation };
  });
  await applyAllChanges(db);
  return queued;
}
