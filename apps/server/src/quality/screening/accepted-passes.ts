/** A pass in one of the projects that `screening.acceptFrom` names counts here, for as long as it stands there. */
import { type Db, is, type Member, members, projects, write } from "@stepmark/db";
import { and, eq, inArray, isNotNull, isNull, or, sql } from "drizzle-orm";
import { withdrawFromQueue } from "../../queue/leases.ts";
import { logChange, STEPMARK } from "../../store/audit-log.ts";
import { listMembers, type NamedMember, updateMember } from "../../store/members.ts";
import { findProject, getProjectById, type Project } from "../../store/projects.ts";

/** Brings one annotator's accepted pass up to date, or everyone's. The result of this project's own exam stands. */
export function updateAcceptedPasses(db: Db, project: Project, userId?: number): void {
  const sources = project.settings["screening.acceptFrom"].flatMap((name) => findProject(db, name) ?? []);
  const onlyThem = userId === undefined ? undefined : eq(members.userId, userId);
  const ownPass = and(is(members.screening, "passed"), isNull(members.passedIn), isNull(members.pausedAt));
  const passes = db
    .select()
    .from(members)
    .where(
      and(
        inArray(
          members.projectId,
          sources.map(({ id }) => id),
        ),
        ownPass,
        onlyThem,
      ),
    )
    .all();
  const passedIn = ({ userId: person }: Member): Project | undefined =>
    sources.find(({ id }) => passes.some((pass) => pass.userId === person && pass.projectId === id));
  const outOfDate = (): NamedMember[] =>
    listMembers(
      db,
      project.id,
      and(
        or(isNull(members.screening), isNotNull(members.passedIn)),
        is(members.role, "annotator"),
        onlyThem,
      ),
    ).filter((member) => member.passedIn !== (passedIn(member)?.id ?? null));
  if (outOfDate().length === 0) return;
  write(db, () => {
    for (const member of outOfDate()) {
      const source = passedIn(member);
      updateMember(db, member, { screening: source ? "passed" : null, passedIn: source?.id ?? null });
      if (!source) withdrawFromQueue(db, project, member.userId);
      const summary = source
        ? `${member.name} needs no exam, having passed in ${source.name}.`
        : `The pass of ${member.name} in another project no longer counts here.`;
      logChange(db, project.id, STEPMARK, "status", summary);
    }
  });
}

/** For the server's maintenance: a pass or a pause in one project is noticed in the others within seconds. */
export function updateAllAcceptedPasses(db: Db): void {
  const accepting = sql`json_array_length(${projects.settings}, '$."screening.acceptFrom"') > 0`;
  for (const { id } of db.select({ id: projects.id }).from(projects).where(accepting).all())
    updateAcceptedPasses(db, getProjectById(db, id));
}

/** Call it before a person's status decides anything. It costs nothing in a project that accepts no passes. */
export function updateAcceptedPass(db: Db, project: Project, userId: number): void {
  if (project.settings["screening.acceptFrom"].length > 0) updateAcceptedPasses(db, project, userId);
}
