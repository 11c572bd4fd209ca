import type { lifecycleRoutes } from "@stepmark/core";
import { type Handlers, OK } from "../../http/handlers.ts";
import { discardUnusedProject } from "../../store/create-project.ts";
import { assertMayTakeName, renameProject, setArchived } from "./change-project.ts";
import { assertConfirmed } from "./delete-project.ts";
import { formerNameOf } from "./unfinished-deletions.ts";

export const lifecycleHandlers: Handlers<typeof lifecycleRoutes> = {
  "PUT /projects/{name}/name": ({ db, user, project, body }) => {
    assertMayTakeName(db, user, body.name);
    return renameProject(db, user.name, project, body.name);
  },

  "PUT /projects/{name}/archived": ({ db, user, project, body }) => {
    setArchived(db, user.name, project, body.archived);
    return OK;
  },

  "POST /projects/{name}/deletion": ({ db, jobs, user, project, body }) => {
    assertConfirmed(db, project, body.confirm);
    return jobs.start({ kind: "deletion", projectId: project.id, actor: user.name, input: {} });
  },

  "DELETE /projects/{name}/unused": ({ db, project }) => {
    discardUnusedProject(db, project.id);
    return OK;
  },

  "GET /projects/{name}/deletion": ({ db, project }) => ({ formerName: formerNameOf(db, project) }),
};
