import type { SolutionScores } from "@stepmark/core";
import type { Db } from "@stepmark/db";
import { predictFirstError, prmLogScore, stepScoresOf } from "@stepmark/scoring";
import type { Project } from "../store/projects.ts";
import { listScorers, scoreOfSolution } from "../store/scores.ts";
import { getSolution } from "../store/solutions.ts";
import { settledVerdict } from "./settled-verdict.ts";

export function describeScores(db: Db, project: Project, id: number): SolutionScores {
  const solution = getSolution(db, project.id, id);
  const verdict = settledVerdict(db, project, solution);
  return {
    stepCount: solution.stepCount,
    people: verdict && {
      ratings: verdict.ratings,
      firstErrors: [verdict.firstError, ...verdict.alsoAccepted],
    },
    scorers: listScorers(db, project.id).flatMap(({ id: scorerId, name }) => {
      const score = scoreOfSolution(db, scorerId, id);
      if (!score) return [];
      const stepScores = stepScoresOf(score);
      const log = prmLogScore(score);
      return {
        name,
        stepScores: stepScores && [...stepScores],
        rationales: score.rationales,
        firstError: predictFirstError({ ...score, stepScores }),
        prmScore: log === null ? null : Math.exp(log),
        ormScore: score.ormScore,
      };
    }),
  };
}
