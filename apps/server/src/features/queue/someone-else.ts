import { credentials, type Db, members, users } from "@stepmark/db";
import { isQualified, statusOf } from "@stepmark/quality";
import { and, eq, exists, isNotNull, or } from "drizzle-orm";
import { isPresent, listMembers, type NamedMember } from "../people/members.ts";
import { screeningIsOn } from "../screening/screening-bank.ts";

/** The annotators who could be given real work now. Reviewers are not counted on: they have to stay free to decide. */
export function availableAnnotators(db: Db, projectId: number): NamedMember[] {
  const canGetIn = or(
    isNotNull(users.passwordHash),
    exists(db.select({ id: credentials.id }).from(credentials).where(eq(credentials.userId, users.id))),
  );
  const screening = screeningIsOn(db, projectId);
  return listMembers(db, projectId, and(eq(members.role, "annotator"), canGetIn)).filter(
    (member) => isPresent(member) && isQualified(statusOf(member, screening)),
  );
}

export function someoneElseCanLabel(db: Db, projectId: number, labelers: readonly string[]): boolean {
  return availableAnnotators(db, projectId).some((member) => !labelers.includes(member.labeler));
}
