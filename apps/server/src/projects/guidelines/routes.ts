import type { guidelinesRoutes } from "@stepmark/core";
import { type Handlers, OK } from "../../http/handlers.ts";
import { memberFor, updateMember } from "../../store/members.ts";
import { getGuidelines, publishGuidelines } from "./guidelines.ts";

export const guidelinesHandlers: Handlers<typeof guidelinesRoutes> = {
  "GET /projects/{name}/guidelines": ({ db, project, query }) => getGuidelines(db, project, query.version),

  "PUT /projects/{name}/guidelines": ({ db, user, project, body }) =>
    publishGuidelines(db, user, project.id, body.text, body.basedOn),

  "PUT /projects/{name}/guidelines/seen": ({ db, user, project, body }) => {
    const member = memberFor(db, project.id, user);
    updateMember(db, member, {
      guidelinesSeen: Math.max(member.guidelinesSeen ?? 0, getGuidelines(db, project, body.version).version),
    });
    return OK;
  },
};
