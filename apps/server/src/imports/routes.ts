import { type ImportPreview, type importRoutes, UserError } from "@stepmark/core";
import type { Handlers } from "../http/handlers.ts";
import type { ImportRequest } from "./import-file.ts";
import { listImports } from "./import-log.ts";
import { assertUploadFits, getNamedUploads, getUploads, saveUpload } from "./uploads.ts";

export const importHandlers: Handlers<typeof importRoutes> = {
  "POST /projects/{name}/uploads": ({ db, project, request }) => {
    if (!request.headers["content-type"]?.startsWith("application/octet-stream")) {
      throw new UserError(
        "unsupported-type",
        "Send the file's bytes as the body, with Content-Type: application/octet-stream.",
        415,
      );
    }
    assertUploadFits(Number(request.headers["content-length"] ?? 0));
    return saveUpload(db, request.raw, project.id);
  },

  "POST /projects/{name}/imports/preview": ({
    db,
    jobs,
    user,
    project,
    role,
    body: { upload, files, ...options },
  }) => {
    const input = { path: getUploads({ db, project, role }, upload, files), options };
    return jobs.run<ImportPreview>({ kind: "preview", projectId: project.id, actor: user.name, input });
  },

  "POST /projects/{name}/imports": ({
    db,
    jobs,
    user,
    project,
    role,
    body: { upload, files, pictures, fileName, ...options },
  }) => {
    const input: ImportRequest = {
      path: getUploads({ db, project, role }, upload, files),
      fileName,
      pictures: pictures && getNamedUploads({ db, project, role }, pictures),
      options,
    };
    return jobs.start({ kind: "import", projectId: project.id, actor: user.name, input });
  },

  "GET /projects/{name}/imports": ({ db, project }) => listImports(db, project),

  "POST /projects/{name}/imports/{id}/undo": ({ jobs, user, project, params }) => {
    if (!/^\d+$/.test(params.id)) throw new UserError("not-found", "An import's id is a number.", 404);
    const input = { id: Number(params.id) };
    return jobs.start({ kind: "undo", projectId: project.id, actor: user.name, input });
  },
};
