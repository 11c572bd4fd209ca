import { randomBytes } from "node:crypto";
import { type Arrival, UserError } from "@stepmark/core";
import {
  credentials,
  type Db,
  is,
  type JoinLink,
  joinLinks,
  participants,
  type User,
  write,
} from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import { createCredential } from "../../accounts/credentials.ts";
import { logChange } from "../../store/audit-log.ts";
import { findMember, setMembership, updateMember } from "../../store/members.ts";
import { getProjectById, type Project } from "../../store/projects.ts";
import { createUser, findUser } from "../../store/users.ts";
import { countJoined } from "./join-links.ts";

interface Admission {
  link: JoinLink;
  project: Project;
  /** The account that this browser goes on with. Without one, joining makes another. */
  account?: User;
  onProject: boolean;
}

export function getJoinLink(db: Db, secret: string): JoinLink {
  const link = db.select().from(joinLinks).where(eq(joinLinks.secret, secret)).get();
  if (!link)
    throw new UserError("bad-link", "This is not a link to any project. Check that you have all of it.", 410);
  return link;
}

/** Decides what following a link would do, or refuses. An id in the address is never proof of who someone is: only the sign-in is. */
export function admit(db: Db, { secret, participantId }: Arrival, visitor: User | undefined): Admission {
  const link = getJoinLink(db, secret);
  const project = getProjectById(db, link.projectId);
  const earlier = visitor
    ? db.select().from(participants).where(eq(participants.userId, visitor.id)).all()
    : [];
  const hasOtherId =
    !!participantId && earlier.some((each) => each.participantId && each.participantId !== participantId);

  if (visitor && (visitor.isAdmin || findMember(db, project.id, visitor.id))) {
    if (hasOtherId)
      throw new UserError(
        "other-id",
        "This browser has joined under another id, and can join only once.",
        409,
      );
    return { link, project, account: visitor, onProject: true };
  }
  const withId = and(
    eq(participants.projectId, project.id),
    eq(participants.participantId, participantId ?? ""),
  );
  if (db.select().from(participants).where(withId).get()) {
    const message =
      "This id has joined already. Go on in the browser that you joined with, or open the personal link that you were given. If you have neither, write to the researcher.";
    throw new UserError("joined-elsewhere", message, 409);
  }
  if (link.revokedAt !== null || link.expiresAt <= Date.now() || project.archivedAt !== null)
    throw new UserError("bad-link", "This project takes no more people.", 410);
  if (countJoined(db, link) >= link.maxPeople)
    throw new UserError("link-full", "All the places on this project are taken.", 409);
  if (link.completionCodes && !participantId)
    throw new UserError("invalid", "This address has no Prolific id. Open the study from Prolific.");
  // A participant keeps one account across projects, so that a pass in one can count in another.
  return {
    link,
    project,
    account: earlier.length > 0 && !hasOtherId ? visitor : undefined,
    onProject: false,
  };
}

export function joinProject(
  db: Db,
  base: URL,
  arrival: Arrival,
  visitor: User | undefined,
): { user: User; personalLink: string | null } {
  return write(db, () => {
    const { link, project, account, onProject } = admit(db, arrival, visitor);
    const user = account ?? createUser(db, unusedName(db), false);
    if (!onProject) {
      const { participantId, studyId, submissionId } = arrival;
      const key = { projectId: project.id, userId: user.id };
      setMembership(db, project.id, user.id, "annotator");
      updateMember(db, key, { guidelinesSeen: project.guidelinesVersion });
      db.insert(participants)
        .values({
          ...key,
          participantId,
          studyId,
          submissionId,
          linkId: link.id,
          consent: link.consent,
          joinedAt: Date.now(),
        })
        .run();
      logChange(db, project.id, user.name, "people", `${user.name} gave consent, and joined by the link.`);
    }
    return { user, personalLink: account ? null : createPersonalLink(db, base, user) };
  });
}

function unusedName(db: Db): string {
  const name = `crowd-${randomBytes(3).toString("hex")}`;
  return findUser(db, name) ? unusedName(db) : name;
}

/** A participant's way into their account from another browser. It replaces any earlier one. */
export function createPersonalLink(db: Db, base: URL, user: User): string {
  return write(db, () => {
    db.delete(credentials)
      .where(and(eq(credentials.userId, user.id), is(credentials.kind, "personal-link")))
      .run();
    return new URL(`resume#${createCredential(db, user.id, "personal-link", "For another browser")}`, base)
      .href;
  });
}
