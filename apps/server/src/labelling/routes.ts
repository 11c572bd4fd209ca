import type { labellingRoutes } from "@stepmark/core";
import { type Handlers, OK } from "../http/handlers.ts";
import { renewLeases } from "../queue/leases.ts";
import { annotationOf, getOwnAssignment } from "../store/assignments.ts";
import { offerAlternatives } from "./candidates/alternatives.ts";
import { offerNextSteps } from "./candidates/next-steps.ts";
import { claimAssignments } from "./claim-assignments.ts";
import { describeLabellingStatus, listHistory } from "./labelling-status.ts";
import { saveDraft } from "./save-draft.ts";
import { submitAnnotation } from "./submit-annotation.ts";
import { viewWithSuggestions } from "./suggestions.ts";

export const labellingHandlers: Handlers<typeof labellingRoutes> = {
  "POST /projects/{name}/claim": ({ db, project, user, body }) =>
    claimAssignments(db, project, user, body.count, Math.random, body.stopAfterPilot),

  "PUT /assignments/{id}/annotation": ({ db, user, params, body }) =>
    submitAnnotation(db, user, params.id, body),

  "PUT /assignments/{id}/draft": ({ db, user, params, body }) => {
    saveDraft(db, user, params.id, body);
    return OK;
  },

  "POST /assignments/{id}/alternatives": ({ db, user, params, body, request }) =>
    offerAlternatives(db, getOwnAssignment(db, user, params.id), body.step, request.log),

  "POST /assignments/{id}/candidates": ({ db, user, params, body, request }) =>
    offerNextSteps(db, getOwnAssignment(db, user, params.id), body, request.log),

  "GET /assignments/{id}": ({ db, user, params }) => {
    const assignment = getOwnAssignment(db, user, params.id);
    const annotation = annotationOf(db, assignment);
    return {
      assignment: viewWithSuggestions(db, assignment),
      labels: annotation?.labels ?? null,
      revision: annotation?.revision ?? 0,
      activeMs: annotation?.activeMs ?? 0,
    };
  },

  "POST /projects/{name}/renew": ({ db, user }) => {
    renewLeases(db, user.id);
    return OK;
  },

  "GET /projects/{name}/desk": ({ db, project, user, query }) =>
    describeLabellingStatus(db, project, user, query.dayStart),

  "GET /projects/{name}/history": ({ db, project, user }) => listHistory(db, project, user),
};
