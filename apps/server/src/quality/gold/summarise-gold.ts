import { type GoldSummary, type GoldUse, type Task, takesRating, wilson } from "@stepmark/core";
import { annotations, countRows, type Db, golds, is, solutions, visible } from "@stepmark/db";
import { findGoldGiveaways, scoreGuessing } from "@stepmark/quality";
import { and, eq, type SQL } from "drizzle-orm";
import { availableAnnotators } from "../../queue/available-annotators.ts";
import { countStates } from "../../store/progress.ts";
import type { Project } from "../../store/projects.ts";
import { defineReport } from "../../store/reports/compute-report.ts";
import { loadTask } from "../../store/solutions.ts";
import { unseenGold } from "./draw-gold.ts";
import { describeGold, goldFilter, listGold, openGoldContests } from "./list-gold.ts";
import { tallyPilot } from "./pilot.ts";
import { promotable } from "./promote-gold.ts";
import { allQualifiedAnswers } from "./qualified-answers.ts";

const COMPARED_SAMPLE = 300;

function summariseGold(db: Db, project: Project): GoldSummary {
  const countGold = (where: SQL | undefined): number => countRows(db, golds, where);
  const countSolutions = (...where: (SQL | undefined)[]): number =>
    countRows(db, solutions, and(eq(solutions.projectId, project.id), ...where));
  const bank = (use: GoldUse) =>
    db.select().from(golds).where(goldFilter(project, use)).orderBy(golds.draw).all();
  const [hidden, screening] = [bank("gold"), bank("screening")];

  const guesses = (questions: typeof hidden) =>
    scoreGuessing(
      questions.map(({ solutionId, verdict }) => ({
        ...verdict,
        lastStep: loadTask(db, solutionId).steps.findLastIndex(takesRating),
      })),
      project.settings["screening.passMark"],
    );
  // With a viewer, pictures stay pictures.
  const shown = (id: number): Task => loadTask(db, id, { project: project.name });
  const queued = and(eq(solutions.projectId, project.id), is(solutions.state, "queued"), visible(solutions));
  const work = db
    .select({ id: solutions.id })
    .from(solutions)
    .where(queued)
    .orderBy(solutions.draw)
    .limit(COMPARED_SAMPLE)
    .all();

  return {
    active: {
      gold: hidden.length,
      screening: screening.length,
      practice: countGold(goldFilter(project, "practice")),
    },
    suspended: countGold(goldFilter(project, "suspended")),
    retired: countGold(goldFilter(project, "retired")),
    unconfirmed: countGold(goldFilter(project, "unconfirmed")),
    mostMissed: describeGold(db, project, mostMissed(db, project)),
    guesses: { gold: guesses(hidden), screening: guesses(screening) },
    supply: hiddenGoldSupply(db, project, (userId) => countGold(unseenGold(db, project.id, userId))),
    tells: findGoldGiveaways(
      hidden.slice(0, COMPARED_SAMPLE).map(({ solutionId }) => shown(solutionId)),
      work.map(({ id }) => shown(id)),
    ),
    pilot: tallyPilot(db, project.id),
    promotable: { any: countSolutions(promotable(1)), confirmed: countSolutions(promotable(2)) },
  };
}

/** What needs checking comes first. The rest are ranked by the lower bound, so that one miss in one answer does not come first. */
function mostMissed(db: Db, project: Project): number[] {
  const records = new Map<number, { answered: number; missed: number }>();
  for (const { solutionId, agreed } of allQualifiedAnswers(db, project.id)) {
    const { answered, missed } = records.get(solutionId) ?? { answered: 0, missed: 0 };
    records.set(solutionId, { answered: answered + 1, missed: missed + Number(!agreed) });
  }
  const retired = new Set(
    db
      .select({ id: golds.solutionId })
      .from(golds)
      .where(goldFilter(project, "retired"))
      .all()
      .map(({ id }) => id),
  );
  const ranked = [...records]
    .filter(([id, { missed }]) => missed > 0 && !retired.has(id))
    .sort(([, a], [, b]) => wilson(b.missed, b.answered).low - wilson(a.missed, a.answered).low)
    .map(([id]) => id);
  const toCheck = [
    ...listGold(db, project, "suspended").golds.map(({ id }) => id),
    ...openGoldContests(db, project.id).map((each) => each.solutionId),
  ];
  return [...new Set([...toCheck, ...ranked.slice(0, 8)])];
}

function hiddenGoldSupply(
  db: Db,
  project: Project,
  unseenBy: (userId: number) => number,
): GoldSummary["supply"] {
  const { overlap, auditShare, "gold.share": share } = project.settings;
  const annotators = availableAnnotators(db, project.id);
  const { queued } = countStates(db, project.id);
  // Nobody labels a solution twice, however few people there are.
  const tasksEach = Math.min(queued, (queued * (overlap + auditShare)) / Math.max(1, annotators.length));
  const goldPerTask = share / (1 - Math.min(share, 0.99));
  const [least] = annotators
    .map(({ name, userId }) => ({ name, unseen: unseenBy(userId) }))
    .sort((a, b) => a.unseen - b.unseen);
  const unchecked = and(
    eq(annotations.projectId, project.id),
    eq(annotations.unchecked, true),
    visible(annotations),
  );
  return {
    needed: Math.ceil(tasksEach * goldPerTask - 1e-9),
    annotators: annotators.length,
    leastUnseen: least
      ? { ...least, tasks: share > 0 ? Math.round(least.unseen / goldPerTask) : null }
      : null,
    unchecked: countRows(db, annotations, unchecked),
  };
}

export const goldReport = defineReport("gold", summariseGold);
