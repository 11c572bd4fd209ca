import type { AnnotatorStatus } from "@stepmark/core";
import type { Db, Member } from "@stepmark/db";
import { judgePeers, statusOf } from "@stepmark/quality";
import { getProjectById } from "../../store/projects.ts";
import { peerEvidence } from "./peer-test.ts";

/**
 * The status that people are shown: `statusOf`, with a warning for differing from peers. That warning changes
 * nothing about the work served, and is read from the comparisons each time, so it ends when they no longer bear it out.
 */
export function currentStatus(db: Db, member: Member, screeningIsOn: boolean): AnnotatorStatus {
  const status = statusOf(member, screeningIsOn);
  if (status !== "active" || member.role !== "annotator") return status;
  const project = getProjectById(db, member.projectId);
  const { evidence } = peerEvidence(db, project, member);
  return judgePeers(evidence, project.settings["agreement.annotator"]).warn ? "warned" : "active";
}
