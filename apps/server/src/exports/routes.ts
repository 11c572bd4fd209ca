import { createReadStream } from "node:fs";
import type { exportRoutes } from "@stepmark/core";
import { type Handlers, OK } from "../http/handlers.ts";
import { deleteExportFile, exportPath, getExportFile, listExportFiles } from "./export-files.ts";

export const exportHandlers: Handlers<typeof exportRoutes> = {
  "POST /projects/{name}/exports": ({ jobs, user, project, body }) =>
    jobs.start({ kind: "export", projectId: project.id, actor: user.name, input: body }),

  "GET /projects/{name}/exports": ({ db, project }) => listExportFiles(db, project),

  "GET /projects/{name}/exports/{id}": ({ db, project, params, reply }) => {
    const { id, fileName, mediaType, bytes } = getExportFile(db, project, params.id);
    return reply
      .type(mediaType)
      .header("content-length", bytes)
      .header("content-disposition", `attachment; filename*=UTF-8''${encodeURIComponent(fileName)}`)
      .send(createReadStream(exportPath(db, id)));
  },

  "DELETE /projects/{name}/exports/{id}": ({ db, user, project, params }) => {
    deleteExportFile(db, user.name, project, params.id);
    return OK;
  },
};
