import type { SampleRecord, SolutionRecord } from "@stepmark/core";
import { type Db, heldOutProblems, inPages, problems, samples, visible } from "@stepmark/db";
import { and, eq, gt, isNull, notExists } from "drizzle-orm";
import type { Project } from "../store/projects.ts";
import { isHeldOut, toSampleRecord } from "./stored-records.ts";

const PAGE = 500;

/** The problems that came without a solution, and then the held-out ones that no record has named. */
export function* problemsWithoutSolutions(
  db: Db,
  project: Project,
): Generator<[problemId: number, record: SolutionRecord]> {
  const toRecord = (problem: typeof problems.$inferSelect, sample: SampleRecord): SolutionRecord => ({
    problem: problem.text,
    ...(problem.images && { images: problem.images }),
    expectedAnswer: problem.expectedAnswer,
    referenceSolution: problem.referenceSolution,
    steps: null,
    samples: [sample],
    generation: null,
    ...(isHeldOut(db, problem.id) && { heldOut: true }),
    annotations: [],
  });
  const alone = (after: number) =>
    db
      .select({ id: samples.id, sample: samples, problem: problems })
      .from(samples)
      .innerJoin(problems, eq(problems.id, samples.problemId))
      .where(
        and(
          isNull(samples.solutionId),
          gt(samples.id, after),
          eq(samples.projectId, project.id),
          visible(samples),
        ),
      )
      .orderBy(samples.id)
      .limit(PAGE)
      .all();
  for (const { sample, problem } of inPages(alone))
    yield [problem.id, toRecord(problem, toSampleRecord(sample))];

  const itsSamples = db
    .select({ id: samples.id })
    .from(samples)
    .where(and(eq(samples.problemId, problems.id), visible(samples)));
  const unnamed = (after: number) =>
    db
      .select({ id: problems.id, problem: problems })
      .from(heldOutProblems)
      .innerJoin(problems, eq(problems.id, heldOutProblems.problemId))
      .where(
        and(
          eq(heldOutProblems.projectId, project.id),
          gt(heldOutProblems.problemId, after),
          notExists(itsSamples),
        ),
      )
      .orderBy(heldOutProblems.problemId)
      .limit(PAGE)
      .all();
  for (const { problem } of inPages(unnamed)) {
    const id = `held-out-${problem.hash.toString("hex").slice(0, 12)}`;
    const sample = { id, answer: null, isCorrect: null, verifierScore: null, metadata: {} };
    yield [problem.id, toRecord(problem, sample)];
  }
}
