import type { Claim, Random } from "@stepmark/core";
import {
  type Assignment,
  assignments,
  type Db,
  is,
  param,
  prepared,
  type Solution,
  solutions,
  type User,
  write,
} from "@stepmark/db";
import { decideSolution, goldShareFor, statusOf } from "@stepmark/quality";
import { and, eq, ne } from "drizzle-orm";
import { drawGold, hasGoldLeft, hasHiddenGold } from "../quality/gold/draw-gold.ts";
import { hasPilot } from "../quality/gold/pilot.ts";
import { updateAcceptedPass } from "../quality/screening/accepted-passes.ts";
import { claimExamQuestions } from "../quality/screening/claim-exam-questions.ts";
import { lease, leasedAssignments, release, releaseLapsed, renewLeases } from "../queue/leases.ts";
import { isNewTo, nextSolution } from "../queue/next-solution.ts";
import { randomSolutionLike } from "../queue/random-solution.ts";
import { recomputeSolutionState } from "../queue/recompute-solution-state.ts";
import { loadSolutionFacts } from "../queue/solution-facts.ts";
import { tasksLeft } from "../queue/task-limit.ts";
import { memberFor, type NamedMember } from "../store/members.ts";
import type { Project } from "../store/projects.ts";
import { screeningIsOn } from "../store/screening-questions.ts";
import { isPathStart } from "../store/solution-kinds.ts";
import { attachSuggestions, suggestingScorer, viewWithSuggestions } from "./suggestions.ts";

/** Leases up to `count` solutions to a person, those they hold included, in one immediate transaction. */
export function claimAssignments(
  db: Db,
  project: Project,
  user: User,
  count: number,
  random: Random = Math.random,
  stopAfterPilot = false,
): Claim {
  const { given, reason } = write(db, (): { given: Assignment[]; reason: Claim["reason"] } => {
    updateAcceptedPass(db, project, user.id);
    const member = memberFor(db, project.id, user);
    const status = statusOf(member, screeningIsOn(db, project.id));
    if (status === "paused") return { given: [], reason: "paused" };
    if (status === "failed") return { given: [], reason: "screening-failed" };
    if (project.archivedAt !== null) return { given: [], reason: "done" };
    renewLeases(db, user.id);

    // Leases of the wrong kind, taken before screening was switched on or off, are released.
    const leased = leasedAssignments(db, project.id, user.id).filter(({ kind }) => kind !== "spot-check");
    const fits = ({ kind }: Assignment): boolean =>
      (kind === "screening" || kind === "practice") === (status === "screening");
    release(
      db,
      project,
      leased.filter((each) => !fits(each)),
    );
    if (status === "screening")
      return { given: claimExamQuestions(db, project, member, count, random), reason: "screening-not-ready" };

    releaseLapsed(db, project);
    const given = leased.filter(fits).slice(0, count);
    const goldShare =
      member.role === "annotator" ? goldShareFor(project.settings["gold.share"], status === "warned") : 0;
    const scorer = given.length < count ? suggestingScorer(db, project) : null;
    const shuffles = goldShare > 0 && hasHiddenGold(db, project.id);
    const onlyPilot = stopAfterPilot && member.role !== "annotator" && hasPilot(db, project.id);
    let realLeft = tasksLeft(db, project, user.id) - given.filter(({ kind }) => kind === "work").length;
    while (given.length < count && realLeft > 0) {
      const first = nextSolution(db, member);
      if (!first || (onlyPilot && first.placement !== "pilot")) break;
      const solution = shuffles ? randomSolutionLike(db, member, first, random) : first;
      const next = claimOne(db, project, member, solution, random() < goldShare, random);
      if (next.kind === "work") realLeft--;
      given.push(scorer ? attachSuggestions(db, next, scorer, solution, random) : next);
    }
    if (realLeft <= 0) return { given, reason: "share-done" };
    if (onlyPilot) return { given, reason: "pilot-done" };
    return { given, reason: given.length === 0 && othersHoldWork(db, member) ? "held-by-others" : "done" };
  });
  return {
    assignments: given.map((each) => viewWithSuggestions(db, each)),
    reason: given.length > 0 ? null : reason,
    ...(project.archivedAt !== null && { archived: true }),
  };
}

/**
 * Leases the solution, or hidden gold in its place. Gold only ever replaces real work, or the end of the queue would be
 * all gold, and known to be. It never replaces a path start, which looks different since it has no steps.
 */
function claimOne(
  db: Db,
  project: Project,
  member: NamedMember,
  solution: Solution,
  wantsGold: boolean,
  random: Random,
): Assignment {
  const { projectId, userId } = member;
  const hidesGold = !isPathStart(project, solution);
  const goldId = wantsGold && hidesGold ? drawGold(db, member, random) : null;
  if (goldId !== null) return lease(db, { projectId, userId, solutionId: goldId, kind: "gold", round: 0 });

  const assignment = lease(db, {
    projectId,
    userId,
    solutionId: solution.id,
    kind: "work",
    round: solution.round,
    tieBreak:
      hidesGold &&
      solution.state !== "queued" &&
      decideSolution(loadSolutionFacts(db, project, solution)).nextBreaksTie,
    unchecked:
      member.role === "annotator" &&
      !(hidesGold && project.settings["gold.share"] > 0 && hasGoldLeft(db, member)),
  });
  recomputeSolutionState(db, project, solution);
  return assignment;
}

const leaseOfAnother = prepared((db) =>
  db
    .select({ id: assignments.id })
    .from(assignments)
    .innerJoin(solutions, eq(solutions.id, assignments.solutionId))
    .where(
      and(
        eq(assignments.projectId, param("projectId")),
        is(assignments.state, "open"),
        is(assignments.kind, "work"),
        ne(solutions.placement, param("barred")),
        isNewTo(db, param("userId"), param("labeler")),
      ),
    )
    .limit(1)
    .prepare(),
);

/** Whether something that this person could label may yet come back to the queue. */
function othersHoldWork(db: Db, { projectId, userId, labeler, role }: NamedMember): boolean {
  return (
    leaseOfAnother(db).get({ projectId, userId, labeler, barred: role === "annotator" ? "pilot" : "" }) !==
    undefined
  );
}
