import { isDeepStrictEqual } from "node:util";
import {
  checkLabels,
  isPathTask,
  type Labels,
  pathOf,
  type Receipt,
  rulesOf,
  type Submission,
  stepText,
  type Task,
  UserError,
} from "@stepmark/core";
import {
  type Annotation,
  type Assignment,
  assignments,
  type Db,
  revisions,
  type User,
  updater,
  write,
} from "@stepmark/db";
import { isImplausiblyFast, statusOf } from "@stepmark/quality";
import { eq } from "drizzle-orm";
import { afterSubmit } from "../quality/after-submit.ts";
import { isVerdictShown } from "../quality/feedback/shown-feedback.ts";
import { practiceResult } from "../quality/gold/record-gold-answer.ts";
import { renewLeases, reviewStuckTies } from "../queue/leases.ts";
import { tasksLeft } from "../queue/task-limit.ts";
import { newestReview } from "../store/annotations.ts";
import { annotationOf, getOwnAssignment } from "../store/assignments.ts";
import { memberFor, type NamedMember } from "../store/members.ts";
import { getProjectById, type Project } from "../store/projects.ts";
import { getSolution, loadTask } from "../store/solutions.ts";
import { assertNotStale } from "../store/stale-write.ts";
import { addRevision, type NewRevision, storeAnnotation } from "../store/store-annotation.ts";
import { withAlternativesSeen } from "./candidates/alternatives.ts";
import { checkSentPath } from "./candidates/next-steps.ts";
import { assertNoDraftLost } from "./save-draft.ts";
import { asStored, storePath } from "./store-path.ts";

const closeAssignment = updater(assignments, ["state", "draft"]);

/** Stores a first submission or a correction, with all that follows from it, in one durable transaction. */
export function submitAnnotation(db: Db, user: User, publicId: string, submission: Submission): Receipt {
  return write(db, () => {
    const assignment = getOwnAssignment(db, user, publicId);
    const project = getProjectById(db, assignment.projectId);
    const {
      activeMs,
      submissionId,
      basedOn,
      draft,
      guidelinesVersion = project.guidelinesVersion,
      ...labels
    } = submission;
    const sent = {
      labels,
      submissionId,
      activeMs: Math.round(activeMs),
      guidelinesVersion: Math.min(guidelinesVersion, project.guidelinesVersion),
    };

    const existing = annotationOf(db, assignment);
    const task = loadTask(db, assignment.solutionId);
    const isPath = isPathTask(task);
    const revision = isPath ? { ...sent, ...asStored(task, labels) } : sent;
    const repeated = existing && repeatedRevision(db, existing, revision);
    // A stale view that arrives at the very same labels has nothing to overwrite, and nothing to add.
    const agrees =
      existing &&
      (basedOn ?? existing.revision) !== existing.revision &&
      isDeepStrictEqual(existing.labels, revision.labels);
    if (repeated === undefined && !agrees) {
      if (existing && isPath)
        throw new UserError("path-final", "A path that has been submitted cannot be changed.", 409);
      if (existing)
        assertNotStale(
          basedOn,
          existing.revision,
          "This task has been submitted from somewhere else since you opened it.",
        );
      assertNoDraftLost(assignment.draft, { ...labels, ...draft });
      const broken = isPath
        ? checkSentPath(db, assignment, labels)
        : checkLabels(labels, withAlternativesSeen(db, assignment, task.steps, labels), rulesOf(project));
      if (broken) throw new UserError(broken.rule, broken.message, 422);
      const member = memberFor(db, project.id, user);
      if (existing) correct(db, project, member, assignment, existing, revision);
      else {
        const tooFast = isImplausiblyFast(sent.activeMs, charactersRead(task, labels));
        const labelled = isPath
          ? { ...assignment, ...storePath(db, project, assignment, task, labels) }
          : assignment;
        submitFirst(db, project, member, labelled, revision, tooFast);
      }
      renewLeases(db, user.id);
    }
    // The receipt must not differ between hidden gold and real work.
    return {
      saved: true,
      ...(repeated !== undefined && repeated !== existing?.revision && { superseded: true }),
      ...(assignment.kind === "practice" && { practice: practiceResult(db, assignment) }),
    };
  });
}

/** The number of the revision that this one repeats, if there is one. */
function repeatedRevision(
  db: Db,
  annotation: Annotation,
  { submissionId, labels, activeMs }: NewRevision,
): number | undefined {
  const earlier = db
    .select()
    .from(revisions)
    .where(eq(revisions.annotationId, annotation.id))
    .orderBy(revisions.number)
    .all();
  if (!submissionId)
    return earlier.findLast((each) => each.activeMs === activeMs && isDeepStrictEqual(each.labels, labels))
      ?.number;
  const same = earlier.find((each) => each.submissionId === submissionId);
  if (same && !isDeepStrictEqual(same.labels, labels)) {
    throw new UserError(
      "submission-id-reused",
      "This submissionId was used for other labels. Send a correction with a new one.",
      409,
    );
  }
  return same?.number;
}

function submitFirst(
  db: Db,
  project: Project,
  member: NamedMember,
  assignment: Assignment,
  revision: NewRevision,
  tooFast: boolean,
): void {
  const { kind, solutionId, unchecked, suggestedBy } = assignment;
  // Labels made after reviewing the solution are not blind. Like a tie-break, they stay out of the agreement figures.
  const tieBreak =
    assignment.tieBreak ||
    (member.role !== "annotator" && newestReview(db, solutionId)?.userId === member.userId);
  const solution = getSolution(db, project.id, solutionId);
  const inExam = kind === "screening" || kind === "practice";
  const id = storeAnnotation(
    db,
    {
      projectId: project.id,
      solutionId,
      assignmentId: assignment.id,
      userId: member.userId,
      labeler: member.labeler,
      kind,
      round: kind === "work" ? assignment.round : solution.round,
      generation: inExam ? -1 : solution.generation,
      standing: kind === "work" && isStopped(member) ? "held" : "counted",
      tieBreak,
      unchecked,
      suggestedBy,
      tooFast,
    },
    revision,
  );
  closeAssignment(db, assignment.id, { state: "submitted", draft: null });

  afterSubmit(db, project, member, assignment, { id, labels: revision.labels, isCorrection: false });
  if (kind === "work" && tasksLeft(db, project, member.userId) === 0) reviewStuckTies(db, project.id);
}

function correct(
  db: Db,
  project: Project,
  member: NamedMember,
  assignment: Assignment,
  annotation: Annotation,
  revision: NewRevision,
): void {
  if (isVerdictShown(db, annotation)) {
    throw new UserError(
      "verdict-shown",
      "The verdict on this solution is on your Feedback page, so your answer is final. You can contest it there.",
      409,
    );
  }
  const hold = annotation.kind === "work" && annotation.standing === "counted" && isStopped(member);
  addRevision(db, hold ? { ...annotation, standing: "held" } : annotation, revision);
  afterSubmit(db, project, member, assignment, {
    id: annotation.id,
    labels: revision.labels,
    isCorrection: true,
  });
}

/** Paused, or failed in screening. What such a person still submits is accepted, and held. */
function isStopped(member: NamedMember): boolean {
  return ["paused", "failed"].includes(statusOf(member, true));
}

function charactersRead({ problem, steps }: Task, labels: Labels): number {
  if (isPathTask({ steps })) return problem.length + pathOf(labels.steps).join("").length;
  const rated = steps.filter((_, index) => (labels.steps[index]?.rating ?? null) !== null);
  return rated.reduce((sum, step) => sum + stepText(step).length, problem.length);
}
