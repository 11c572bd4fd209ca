import type { feedbackRoutes } from "@stepmark/core";
import { type Handlers, OK } from "../../http/handlers.ts";
import { getOwnAssignment } from "../../store/assignments.ts";
import { memberFor } from "../../store/members.ts";
import { getProjectById } from "../../store/projects.ts";
import { contestVerdict } from "./contest-verdict.ts";
import { listFeedback } from "./list-feedback.ts";
import { readFeedback } from "./read-feedback.ts";

export const feedbackHandlers: Handlers<typeof feedbackRoutes> = {
  "GET /projects/{name}/feedback": ({ db, project, user }) =>
    listFeedback(db, project, memberFor(db, project.id, user)),

  "GET /assignments/{id}/feedback": ({ db, user, params }) => {
    const assignment = getOwnAssignment(db, user, params.id);
    const project = getProjectById(db, assignment.projectId);
    return readFeedback(db, project, memberFor(db, project.id, user), assignment);
  },

  "POST /assignments/{id}/contest": ({ db, user, params, body }) => {
    const assignment = getOwnAssignment(db, user, params.id);
    const project = getProjectById(db, assignment.projectId);
    contestVerdict(db, project, memberFor(db, project.id, user), assignment, body.note);
    return OK;
  },
};
