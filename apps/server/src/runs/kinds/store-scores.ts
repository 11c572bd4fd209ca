import { type RunOptions, scorerNameOf, UserError } from "@stepmark/core";
import { type Db, param, prepared, type Scorer, samples, scorers, scores, visible } from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import type { RunContext } from "./run-kind.ts";

type ScoringKind = Exclude<Scorer["kind"], "imported">;
export type Scores = Partial<
  Pick<typeof scores.$inferSelect, "stepScores" | "ratingProbs" | "rationales" | "ormScore">
>;

const kindOf = ({ kind }: RunOptions): ScoringKind => (kind === "score" ? "reward" : (kind as ScoringKind));

/** The scorer that a run adds to, if it exists yet. One of another kind is never written over. */
export function findRunScorer(db: Db, projectId: number, options: RunOptions): Scorer | undefined {
  const name = scorerNameOf(options);
  if (name === null) return undefined;
  const scorer = db
    .select()
    .from(scorers)
    .where(and(eq(scorers.projectId, projectId), eq(scorers.name, name)))
    .get();
  if (!scorer || scorer.kind === kindOf(options)) return scorer;
  throw new UserError(
    "scorer-taken",
    `The scorer "${name}" holds ${scorer.kind} scores. Give this run's scorer another name (--scorer).`,
    409,
  );
}

const samplesOf = prepared((db) =>
  db
    .select({ id: samples.id })
    .from(samples)
    .where(and(eq(samples.solutionId, param("id")), visible(samples)))
    .prepare(),
);

/** Gives every sample of a solution these scores. The scorer is created with its first ones. */
export function storeScores({ db, project, options }: RunContext, id: number, results: Scores): boolean {
  const scorer =
    findRunScorer(db, project.id, options) ??
    db
      .insert(scorers)
      .values({
        projectId: project.id,
        name: scorerNameOf(options) as string,
        kind: kindOf(options),
        createdAt: Date.now(),
      })
      .returning()
      .get();
  const all = samplesOf(db).all({ id });
  for (const sample of all) {
    db.insert(scores)
      .values({ scorerId: scorer.id, sampleId: sample.id, ...results })
      .onConflictDoUpdate({ target: [scores.sampleId, scores.scorerId], set: results })
      .run();
  }
  return all.length > 0;
}
