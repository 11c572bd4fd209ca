import { type AnnotatorQuality, proportion, type Statistic } from "@stepmark/core";
import { annotations, comparisons, countRows, type Db, goldAnswers, golds, is } from "@stepmark/db";
import { CUSUM_LIMIT, meanShare } from "@stepmark/quality";
import { and, count, eq, sql } from "drizzle-orm";
import { isPresent, type NamedMember } from "../store/members.ts";
import { getProjectById } from "../store/projects.ts";
import { screeningIsOn } from "../store/screening-questions.ts";
import { currentStatus } from "./pausing/current-status.ts";
import { describePause } from "./pausing/explain-status.ts";
import { countedHiddenGold } from "./pausing/gold-test.ts";
import type { QualityStatistics } from "./quality-statistics.ts";
import { currentExam, scoreOf } from "./screening/exams.ts";

export function countHeldWork(db: Db, { projectId, userId }: NamedMember): number {
  return countRows(
    db,
    annotations,
    and(
      eq(annotations.projectId, projectId),
      eq(annotations.userId, userId),
      is(annotations.standing, "held"),
    ),
  );
}

/** How often a person named the same first error as each peer. */
export function peersOf(
  db: Db,
  { projectId, userId }: NamedMember,
): { peer: string; agreed: number; compared: number }[] {
  return db
    .select({ peer: comparisons.peer, agreed: sql<number>`sum(${comparisons.agreed})`, compared: count() })
    .from(comparisons)
    .where(and(eq(comparisons.projectId, projectId), eq(comparisons.userId, userId)))
    .groupBy(comparisons.peer)
    .all();
}

/** One person's row of the quality report: their standing as it is now, with the figures of the last full pass. */
export function describeAnnotator(
  db: Db,
  member: NamedMember,
  statistics: QualityStatistics | null,
): AnnotatorQuality {
  const exam = currentExam(db, member);
  const gold = db
    .select({ answered: count(), agreed: sql<number>`coalesce(sum(${goldAnswers.agreed}), 0)` })
    .from(goldAnswers)
    .innerJoin(golds, eq(golds.solutionId, goldAnswers.solutionId))
    .where(
      and(
        eq(goldAnswers.projectId, member.projectId),
        eq(goldAnswers.userId, member.userId),
        countedHiddenGold,
      ),
    )
    .get() ?? { answered: 0, agreed: 0 };
  const { agreed, answered, questions, needed } = exam
    ? scoreOf(db, exam)
    : { agreed: 0, answered: 0, questions: 0, needed: 0 };
  const held = countHeldWork(db, member);
  const conduct = statistics?.conduct[member.userId] ?? {
    annotations: 0,
    giveUps: 0,
    tooFast: 0,
    medianMs: null,
    flags: [],
  };
  return {
    name: member.name,
    role: member.role,
    status: currentStatus(db, member, screeningIsOn(db, member.projectId)),
    gone: !isPresent(member),
    exempt: member.screening === "exempt",
    ...(member.passedIn !== null && { passedIn: getProjectById(db, member.passedIn).name }),
    screening: { agreed, answered, questions, needed },
    gold,
    goldAccuracy: proportion(gold.agreed, gold.answered, "No hidden gold has been answered yet."),
    evidence: Math.min(1, member.cusum / CUSUM_LIMIT),
    pause: member.pause && `was paused ${describePause(member.pause)}`,
    held,
    withPeers:
      held > 0
        ? withPeersIncludingHeld(db, member)
        : (statistics?.withPeers[member.labeler] ?? NO_SHARED_WORK),
    bulk: null,
    ...conduct,
  };
}

const NO_SHARED_WORK = { value: null, why: "No work is shared with anyone yet." } satisfies Statistic;

/** The project's statistics leave held work out, but here it is the evidence. */
function withPeersIncludingHeld(db: Db, { projectId, userId }: NamedMember): Statistic {
  const shares = db
    .select({ share: sql<number>`avg(${comparisons.agreed})` })
    .from(comparisons)
    .where(and(eq(comparisons.projectId, projectId), eq(comparisons.userId, userId)))
    .groupBy(comparisons.solutionId)
    .all();
  return meanShare(
    shares.reduce((sum, { share }) => sum + share, 0),
    shares.length,
    NO_SHARED_WORK.why,
  );
}
