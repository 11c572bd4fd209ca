import { plural } from "@stepmark/core";
import { type Annotation, comparisons, type Db, param, prepared } from "@stepmark/db";
import { judgePeers } from "@stepmark/quality";
import { and, eq } from "drizzle-orm";
import { logChange, STEPMARK } from "../../store/audit-log.ts";
import { findMember } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { liftPause, pause } from "./pause.ts";
import { peerEvidence } from "./peer-test.ts";

const dissenters = prepared((db) =>
  db
    .selectDistinct({ userId: comparisons.userId })
    .from(comparisons)
    .where(and(eq(comparisons.solutionId, param("id")), eq(comparisons.agreed, false)))
    .prepare(),
);

/** After an annotation that leaves a disagreement, warns or pauses anyone in it who agrees too little with peers. */
export function checkAgainstPeers(
  db: Db,
  project: Project,
  { id, solutionId, labeler }: Pick<Annotation, "id" | "solutionId" | "labeler">,
): void {
  const threshold = project.settings["agreement.annotator"];
  if (threshold === 0) return;
  for (const { userId } of dissenters(db).all({ id: solutionId })) {
    const member = findMember(db, project.id, userId);
    if (member?.role !== "annotator" || member.pausedAt !== null) continue;
    const { evidence, startsAfter } = peerEvidence(db, project, member);
    const { warn, pause: confident, agreed, compared } = judgePeers(evidence, threshold);
    if (!warn) continue;
    const earlier = evidence.filter(
      (each) => each.annotationId !== id && !(each.solution === solutionId && each.peer === labeler),
    );
    // Near a threshold of 1 a single slip can pass both limits. It only warns.
    if (!judgePeers(earlier, threshold).warn) {
      logChange(
        db,
        project.id,
        STEPMARK,
        "status",
        `Warned ${member.name}, who has been differing from peers.`,
      );
    } else if (confident) {
      // All the work that the evidence covers is in doubt.
      pause(db, STEPMARK, project, member, { cause: "peers", agreed, of: compared }, startsAfter);
      // Their held work no longer counts against the others, once those solutions' states are recomputed.
      return;
    }
  }
}

/** After some of their peers' labels were taken back, ends the pauses that the rest do not bear out. */
export function liftUnfoundedPeerPauses(db: Db, actor: string, project: Project, userIds: number[]): void {
  for (const userId of userIds) {
    const member = findMember(db, project.id, userId);
    if (member?.pause?.cause !== "peers") continue;
    if (judgePeers(peerEvidence(db, project, member).evidence, project.settings["agreement.annotator"]).pause)
      continue;
    // Nobody asked for work to be released, so that is left to the admin, whom an alert tells.
    const held = liftPause(db, member, false);
    logChange(
      db,
      project.id,
      actor,
      "status",
      `Lifted the pause of ${member.name}, which rested on labels that were taken back, and kept ${plural(held, "held annotation")}.`,
    );
  }
}
