import { type JudgeReport, type Labels, NO_ERROR, plural, proportion } from "@stepmark/core";
import { type Db, type Scorer, solutions, triagePicks, triages, visible } from "@stepmark/db";
import { agreementReport, agreesWithGold, answerOf } from "@stepmark/quality";
import { calibration } from "@stepmark/scoring";
import { and, desc, eq } from "drizzle-orm";
import { loadConsensus } from "../../queue/solution-facts.ts";
import { findGold } from "../../store/golds.ts";
import type { JobContext } from "../../store/jobs/run-job.ts";
import type { Project } from "../../store/projects.ts";
import { defineReport } from "../../store/reports/compute-report.ts";
import { listScorers } from "../../store/scores.ts";
import { judgedSolutions } from "./judged-solutions.ts";
import { labelsOfScore } from "./rating-chances.ts";

const NOT_LABELLED = "People have finished no solution that it rated.";

function reportJudges(db: Db, project: Project, job: JobContext): JudgeReport[] {
  return listScorers(db, project.id)
    .filter(({ kind }) => kind === "judge")
    .map((judge) => ({ ...compareJudge(db, project, judge, job), triages: measureTriages(db, judge) }));
}

/** The judge is taken as one annotator and people's consensus as another. */
function compareJudge(
  db: Db,
  project: Project,
  judge: Scorer,
  job: JobContext,
): Omit<JudgeReport, "triages"> {
  const counts = { judged: 0, compared: 0, sameError: 0, gold: 0, goldAgreed: 0 };
  const calibrated = calibration();
  function* pairs(): Generator<{ labeler: string; labels: Labels }[]> {
    for (const { solution, score } of judgedSolutions(db, judge)) {
      counts.judged++;
      job.report(0, () => `Compared ${plural(counts.judged, "solution")}`);
      const labels = labelsOfScore(score, project.protocol);
      const answer = answerOf(labels);
      const gold = solution.state === "gold" ? findGold(db, solution.id) : undefined;
      if (gold?.state === "active") {
        counts.gold++;
        counts.goldAgreed += Number(agreesWithGold(answer, gold.verdict));
      }
      const people = solution.state === "done" && loadConsensus(db, project, solution);
      if (!people) continue;
      counts.compared++;
      counts.sameError += Number(answer.firstError === solution.firstError);
      calibrated.add({
        stepScores: score.stepScores ?? [],
        ratings: people.labels.steps.map(({ rating }) => rating),
      });
      yield [
        { labeler: "judge", labels },
        { labeler: "people", labels: people.labels },
      ];
    }
  }
  const { alphaNegative } = agreementReport(pairs());
  const none = counts.compared === 0 ? { value: null, why: NOT_LABELLED } : null;
  return {
    scorer: judge.name,
    solutions: counts.judged,
    firstError: proportion(counts.sameError, counts.compared, NOT_LABELLED),
    alpha: none ?? alphaNegative,
    correlation: none ?? calibrated.result().correlation,
    gold: proportion(counts.goldAgreed, counts.gold, "It has rated no gold that is in use."),
  };
}

function measureTriages(db: Db, judge: Scorer): JudgeReport["triages"] {
  const all = db.select().from(triages).where(eq(triages.scorerId, judge.id)).orderBy(desc(triages.id)).all();
  return all.map(({ id, threshold, passed, createdAt }) => {
    const picks = db
      .select({ risky: triagePicks.risky, firstError: solutions.firstError })
      .from(triagePicks)
      .innerJoin(solutions, eq(solutions.id, triagePicks.solutionId))
      .where(and(eq(triagePicks.triageId, id), visible(solutions)))
      .all();
    const [risky, sampled] = [picks.filter((pick) => pick.risky), picks.filter((pick) => !pick.risky)];
    const errorRate = (some: typeof picks): JudgeReport["gold"] => {
      const labelled = some.filter(({ firstError }) => firstError !== null);
      const wrong = labelled.filter(({ firstError }) => firstError !== NO_ERROR);
      return proportion(wrong.length, labelled.length, "None is labelled yet.");
    };
    return {
      ...{ id, threshold, passed, createdAt },
      risky: risky.length,
      sampled: sampled.length,
      hitRate: errorRate(risky),
      missRate: errorRate(sampled),
    };
  });
}

export const judgesReport = defineReport("judges", reportJudges);
