import type { BestOfNOptions, BestOfNReport } from "@stepmark/core";
import { type Db, param, prepared, samples, visible } from "@stepmark/db";
import { evaluateBestOfN, type SampledProblem } from "@stepmark/scoring";
import { and, eq } from "drizzle-orm";
import { expectedAnswerOf, findStoredAnswers, gradeAnswer } from "../store/grade-answers.ts";
import type { JobContext } from "../store/jobs/run-job.ts";
import type { Project } from "../store/projects.ts";
import { defineReport } from "../store/reports/compute-report.ts";
import { getScorer } from "../store/scores.ts";
import { GroupingKeys, groupName } from "./grouping-keys.ts";
import { evaluationScope, problemsInScope } from "./problems-in-scope.ts";
import { scoredSamples } from "./scored-samples.ts";

const metadataOf = prepared((db) =>
  db
    .selectDistinct({ metadata: samples.metadata })
    .from(samples)
    .where(and(eq(samples.problemId, param("id")), visible(samples)))
    .prepare(),
);

/** The metadata on which a problem's samples agree, a file of problems included. Null where they differ. */
function describeProblem(db: Db, id: number): Map<string, string | null> {
  const values = new Map<string, string | null>();
  for (const { metadata } of metadataOf(db).all({ id })) {
    for (const [key, value] of Object.entries(metadata)) {
      const text = groupName(value);
      if (text === null) continue;
      values.set(key, values.has(key) && values.get(key) !== text ? null : text);
    }
  }
  return values;
}

/** Only one problem's samples are in memory at a time, and of their text only the final answers. */
function reportBestOfN(db: Db, project: Project, job: JobContext, options: BestOfNOptions): BestOfNReport {
  const scorer = getScorer(db, project.id, options.scorer);
  const scope = evaluationScope(db, project.id, options.all);
  const keys = new GroupingKeys();

  function* problems(): Generator<SampledProblem> {
    for (const { id, hash } of problemsInScope(db, project.id, scope, job)) {
      const scored = scoredSamples(db, scorer.id, id, options);
      if (scored.length === 0) continue;
      const expected = expectedAnswerOf(db, id);
      const unstated = scored.filter(({ answer }) => answer === null);
      const found = findStoredAnswers(
        db,
        unstated.map(({ solutionId }) => solutionId),
      );
      for (const [index, sample] of unstated.entries()) sample.answer = found[index] ?? null;
      for (const sample of scored)
        sample.isCorrect ??= gradeAnswer(sample.answer, sample.expectedAnswer ?? expected);
      const metadata = describeProblem(db, id);
      keys.add(metadata);
      const group = options.by === undefined ? null : metadata.get(options.by);
      yield { id: hash.toString("hex"), samples: scored, group };
    }
  }

  const evaluation = evaluateBestOfN(problems(), { ns: options.n?.split(",").map(Number) });
  return { scope, ...evaluation, keys: keys.list() };
}

export const bestOfNReport = defineReport("bestOfN", reportBestOfN);
