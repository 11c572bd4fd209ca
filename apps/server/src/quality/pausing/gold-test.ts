/** The sequential test over a person's hidden gold, as it is stored. The arithmetic is in packages/quality. */

import { annotations, type Db, type Gold, goldAnswers, golds, is, type Member } from "@stepmark/db";
import { cusumLevel, lastVouchingAnswer, replayCusum } from "@stepmark/quality";
import { and, eq, gt, max, type SQL } from "drizzle-orm";
import { logChange, STEPMARK } from "../../store/audit-log.ts";
import { type NamedMember, updateMember } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";

export function countsTowardsPausing(gold: Pick<Gold, "state" | "onProbation">): boolean {
  return gold.state === "active" && !gold.onProbation;
}

/** `countsTowardsPausing`, for a query that joins answers to their gold. */
export const countedHiddenGold: SQL | undefined = and(
  is(goldAnswers.use, "gold"),
  is(golds.state, "active"),
  eq(golds.onProbation, false),
);

export function newestAnnotationId(db: Db): number {
  return (
    db
      .select({ id: max(annotations.id) })
      .from(annotations)
      .get()?.id ?? 0
  );
}

/** The test starts at zero after screening and after a reinstatement. */
export function restartedGoldTest(db: Db): Pick<Member, "cusum" | "testStartsAfter"> {
  return { cusum: 0, testStartsAfter: newestAnnotationId(db) };
}

interface GoldTest {
  score: number;
  everOverLimit: boolean;
  /** Good gold vouches for the work up to this annotation. A pause holds the rest. */
  vouchedUntil: number;
  /** The answers since the test was last at zero. */
  since: { agreed: number; of: number };
}

/** Runs a person's test from its start, against the gold as it now stands. */
export function replayGoldTest(db: Db, project: Project, member: Member): GoldTest {
  const passMark = project.settings["screening.passMark"];
  const answers = db
    .select({ id: goldAnswers.annotationId, agreed: goldAnswers.agreed })
    .from(goldAnswers)
    .innerJoin(golds, eq(golds.solutionId, goldAnswers.solutionId))
    .where(
      and(
        eq(goldAnswers.projectId, project.id),
        eq(goldAnswers.userId, member.userId),
        gt(goldAnswers.annotationId, member.testStartsAfter),
        countedHiddenGold,
      ),
    )
    .orderBy(goldAnswers.annotationId)
    .all();
  const grades = answers.map(({ agreed }) => agreed);
  const { score, peak, lastZero } = replayCusum(grades, passMark);
  const since = grades.slice(lastZero + 1);
  return {
    score,
    everOverLimit: cusumLevel(peak) === "over",
    vouchedUntil: answers[lastVouchingAnswer(grades, passMark)]?.id ?? member.testStartsAfter,
    since: { agreed: since.filter(Boolean).length, of: since.length },
  };
}

/** Stores a new score, and logs a warning or the end of one. */
export function saveCusum(db: Db, member: NamedMember, cusum: number): void {
  if (cusum === member.cusum) return;
  updateMember(db, member, { cusum });
  const [wasClear, isClear] = [member.cusum, cusum].map((score) => cusumLevel(score) === "clear");
  if (wasClear === isClear || member.pausedAt !== null) return;
  logChange(
    db,
    member.projectId,
    STEPMARK,
    "status",
    isClear
      ? `${member.name} is no longer warned for missing gold.`
      : `Warned ${member.name}, who has been missing hidden gold.`,
  );
}

export function rerunGoldTest(db: Db, project: Project, member: NamedMember): GoldTest {
  const test = replayGoldTest(db, project, member);
  saveCusum(db, member, test.score);
  return test;
}
