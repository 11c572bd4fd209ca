import { type AnnotatorAction, plural, UserError } from "@stepmark/core";
import { type Db, write } from "@stepmark/db";
import { withdrawFromQueue } from "../../queue/leases.ts";
import { logChange } from "../../store/audit-log.ts";
import { getMemberByName, type NamedMember, updateMember } from "../../store/members.ts";
import type { Project } from "../../store/projects.ts";
import { replaceExam } from "../screening/exams.ts";
import { replayGoldTest, restartedGoldTest } from "./gold-test.ts";
import { discardAllWork, pause, resolveHeldWork } from "./pause.ts";

/** An admin's decision about one annotator. */
export function actOnAnnotator(
  db: Db,
  actor: string,
  project: Project,
  name: string,
  action: AnnotatorAction,
  note?: string,
): void {
  write(db, () => {
    const member = getMemberByName(db, project.id, name);
    const refuse = (why: string): never => {
      throw new UserError("not-applicable", `${member.name} ${why}.`, 409);
    };
    if (action !== "pause")
      return logChange(
        db,
        project.id,
        actor,
        "status",
        perform(db, project, member, action, refuse),
        note ? { note } : undefined,
      );
    if (member.pausedAt !== null) refuse("is paused already");
    pause(
      db,
      actor,
      project,
      member,
      { cause: "admin", agreed: 0, of: 0, ...(note && { note }) },
      replayGoldTest(db, project, member).vouchedUntil,
    );
  });
}

/** Returns the line for the audit log. */
function perform(
  db: Db,
  project: Project,
  member: NamedMember,
  action: Exclude<AnnotatorAction, "pause">,
  refuse: (why: string) => never,
): string {
  switch (action) {
    case "retake":
      if (member.screening === null) refuse("has not finished an exam");
      if (member.passedIn !== null) refuse("passed in another project, and has no exam here to retake");
      replaceExam(db, member);
      updateMember(db, member, { screening: null });
      withdrawFromQueue(db, project, member.userId);
      return `Granted ${member.name} a retake.`;
    case "exempt":
      if (member.screening === "passed" || member.screening === "exempt") refuse("needs no exemption");
      updateMember(db, member, { screening: "exempt", ...restartedGoldTest(db) });
      return `Exempted ${member.name} from screening.`;
    case "reinstate":
      if (member.pausedAt === null) refuse("is not paused");
      updateMember(db, member, { pausedAt: null, pause: null, ...restartedGoldTest(db) });
      return `Reinstated ${member.name}.`;
    case "relabel-all": {
      const count = discardAllWork(db, member) || refuse("has no work that counts or is held");
      return `Sent all the work of ${member.name} to be relabelled: ${plural(count, "annotation")}.`;
    }
    case "release":
    case "relabel": {
      const count =
        resolveHeldWork(db, member, action === "release" ? "counted" : "discarded") ||
        refuse("has no held work");
      const work = `${plural(count, "held annotation")} of ${member.name}`;
      return action === "release" ? `Released ${work}.` : `Sent ${work} to be relabelled.`;
    }
  }
}
