import { type JoinLinkTerms, type JoinLinkView, plural, UserError } from "@stepmark/core";
import { countRows, type Db, type JoinLink, joinLinks, participants, write } from "@stepmark/db";
import { and, eq, isNull } from "drizzle-orm";
import { loopbackWarning } from "../../accounts/people/invite-people.ts";
import { newSecret } from "../../accounts/secrets.ts";
import { logChange } from "../../store/audit-log.ts";
import { assertNotStale } from "../../store/stale-write.ts";

/** Prolific fills these in for each participant. */
const PROLIFIC_PLACEHOLDERS =
  "&PROLIFIC_PID={{%PROLIFIC_PID%}}&STUDY_ID={{%STUDY_ID%}}&SESSION_ID={{%SESSION_ID%}}";

export function currentJoinLink(db: Db, projectId: number): JoinLink | undefined {
  return db
    .select()
    .from(joinLinks)
    .where(and(eq(joinLinks.projectId, projectId), isNull(joinLinks.revokedAt)))
    .get();
}

export function countJoined(db: Db, link: JoinLink): number {
  return countRows(db, participants, eq(participants.linkId, link.id));
}

function termsOf({ consent, maxPeople, expiresAt, completionCodes }: JoinLink): JoinLinkTerms {
  return { consent, maxPeople, expiresAt, completionCodes };
}

export function describeJoinLink(db: Db, base: URL, link: JoinLink): JoinLinkView {
  const url =
    new URL(`join?link=${link.secret}`, base).href + (link.completionCodes ? PROLIFIC_PLACEHOLDERS : "");
  return { ...termsOf(link), url, joined: countJoined(db, link), warning: loopbackWarning(base) };
}

export function setJoinLink(
  db: Db,
  actor: string,
  projectId: number,
  terms: JoinLinkTerms,
  basedOn?: JoinLinkTerms | null,
): JoinLink {
  if (terms.expiresAt <= Date.now())
    throw new UserError("invalid", "The link must end in the future. To end it now, revoke it.").about(
      "expiresAt",
    );
  return write(db, () => {
    const current = currentJoinLink(db, projectId);
    assertNotStale(
      basedOn,
      current ? termsOf(current) : null,
      "Someone has changed the join link since you opened it.",
    );
    const until = new Date(terms.expiresAt).toISOString().slice(0, 10);
    logChange(
      db,
      projectId,
      actor,
      "people",
      `${current ? "Changed the" : "Made a"} join link, for ${plural(terms.maxPeople, "person", "people")} until ${until}.`,
    );
    return current
      ? db.update(joinLinks).set(terms).where(eq(joinLinks.id, current.id)).returning().get()
      : db
          .insert(joinLinks)
          .values({ ...terms, projectId, secret: newSecret() })
          .returning()
          .get();
  });
}

export function revokeJoinLink(db: Db, actor: string, projectId: number): void {
  write(db, () => {
    const current = currentJoinLink(db, projectId);
    if (!current) throw new UserError("not-found", "This project has no join link.", 404);
    db.update(joinLinks).set({ revokedAt: Date.now() }).where(eq(joinLinks.id, current.id)).run();
    logChange(db, projectId, actor, "people", "Revoked the join link.");
  });
}
