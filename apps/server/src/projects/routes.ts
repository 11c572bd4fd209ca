import type { projectRoutes } from "@stepmark/core";
import { write } from "@stepmark/db";
import type { Handlers } from "../http/handlers.ts";
import { countUnscoredGold } from "../labelling/suggestions.ts";
import { assertMayUseModel, usableModels } from "../llm/allowed-models.ts";
import { readAuditLog } from "../store/audit-log.ts";
import { createProject } from "../store/create-project.ts";
import { countStates, reportProgress } from "../store/progress.ts";
import { getProjectById, listProjects } from "../store/projects.ts";
import { listScorers } from "../store/scores.ts";
import { assertMayAcceptFrom } from "./accept-from.ts";
import { changeSettings } from "./change-settings.ts";
import { assertSettingsNotStale } from "./stale-settings.ts";

export const projectHandlers: Handlers<typeof projectRoutes> = {
  "GET /projects": ({ db }) =>
    listProjects(db).map((project) => ({ ...project, states: countStates(db, project.id) })),

  "POST /projects": ({ db, user, body }) =>
    createProject(db, user.name, body.name, body.protocol, body.preset),

  "GET /projects/{name}": ({ project }) => project,

  "PATCH /projects/{name}/settings": ({ db, user, project, role, body: { basedOn, ...changes } }) =>
    write(db, () => {
      if (basedOn) assertSettingsNotStale(getProjectById(db, project.id).settings, basedOn);
      if (changes.model && changes.model !== project.settings.model)
        assertMayUseModel(db, project.id, role, changes.model);
      assertMayAcceptFrom(db, user, project, changes["screening.acceptFrom"] ?? []);
      return changeSettings(db, user.name, project.id, changes);
    }),

  "GET /projects/{name}/setting-choices": ({ db, project, role }) => ({
    models: usableModels(db, project.id, role).map(({ name }) => name),
    scorers: listScorers(db, project.id).map(({ name }) => name),
    unscoredGold: countUnscoredGold(db, project),
  }),

  "GET /projects/{name}/progress": ({ db, project }) => reportProgress(db, project),

  "GET /projects/{name}/audit-log": ({ db, project, role, query }) =>
    readAuditLog(db, project.id, query.before, role),
};
