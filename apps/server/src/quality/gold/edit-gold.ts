import { isDeepStrictEqual } from "node:util";
import { describeAccepted, type GoldEdit, plural, type Regrade } from "@stepmark/core";
import { type Db, dryRun, type Gold, golds, write } from "@stepmark/db";
import { logChange } from "../../store/audit-log.ts";
import { getGold, updateGold } from "../../store/golds.ts";
import type { Project } from "../../store/projects.ts";
import { answerContests } from "../feedback/answer-contests.ts";
import { newestAnnotationId } from "../pausing/gold-test.ts";
import { goldFilter } from "./list-gold.ts";
import { regradeAfter } from "./regrade.ts";
import { assertGoldNotStale } from "./stale-gold.ts";
import { assertFits } from "./write-gold.ts";

/** Any edit is the admin's check of the gold: it lifts a suspension, answers contests and confirms the guidelines. */
export function editGold(db: Db, actor: string, project: Project, id: number, edit: GoldEdit): Regrade {
  return (edit.dryRun ? dryRun : write)(db, () => {
    const before = getGold(db, project.id, id);
    assertGoldNotStale(before, edit.basedOn);
    const after: Gold = {
      ...before,
      verdict: edit.verdict ?? before.verdict,
      use: edit.use ?? before.use,
      state: (edit.retired ?? before.state === "retired") ? "retired" : "active",
      guidelinesVersion: project.guidelinesVersion,
      checkedAfter: newestAnnotationId(db),
      updatedAt: Date.now(),
    };
    assertFits(db, id, after.verdict);
    const recorded = ({ verdict, use, state }: Gold) => ({ ...verdict, use, state });
    logChange(db, project.id, actor, "gold", describeEdit(before, after), {
      before: recorded(before),
      after: recorded(after),
    });
    answerContests(db, id);
    return regradeAfter(db, actor, project, after, edit, () => updateGold(db, before, after));
  });
}

function describeEdit(before: Gold, after: Gold): string {
  const name = `gold ${before.solutionId}`;
  const [from, to] = [before, after].map(({ verdict }) => describeAccepted(verdict.firstErrors));
  const changes = [
    (before.state === "retired") !== (after.state === "retired") &&
      `${after.state === "retired" ? "Retired" : "Restored"} ${name}.`,
    from !== to && `Corrected ${name} from ${from} to ${to}.`,
    from === to && !isDeepStrictEqual(before.verdict, after.verdict) && `Edited ${name}.`,
    before.use !== after.use && `Moved ${name} from ${before.use} to ${after.use}.`,
  ];
  return changes.filter(Boolean).join(" ") || `Confirmed ${name}.`;
}

export function confirmAllGold(db: Db, actor: string, project: Project): number {
  return write(db, () => {
    const { guidelinesVersion } = project;
    const { changes } = db
      .update(golds)
      .set({ guidelinesVersion })
      .where(goldFilter(project, "unconfirmed"))
      .run();
    if (changes > 0)
      logChange(
        db,
        project.id,
        actor,
        "gold",
        `Confirmed ${plural(changes, "gold question")} under version ${guidelinesVersion} of the guidelines.`,
      );
    return changes;
  });
}
