import { existsSync } from "node:fs";
import { type importRoutes, UserError } from "@stepmark/core";
import type { Handlers } from "../../http/handlers.ts";
import type { ImportRequest } from "./import-file.ts";
import { assertUploadFits, saveUpload, uploadPath } from "./uploads.ts";

export const importHandlers: Handlers<typeof importRoutes> = {
  "POST /projects/{name}/uploads": ({ db, request }) => {
    if (!request.headers["content-type"]?.startsWith("application/octet-stream")) {
      throw new UserError(
        "unsupported-type",
        "Send the file's bytes as the body, with Content-Type: application/octet-stream.",
        415,
      );
    }
    assertUploadFits(Number(request.headers["content-length"] ?? 0));
    return saveUpload(db, request.raw);
  },

  "POST /projects/{name}/imports": ({ db, jobs, user, project, body: { upload, fileName, ...options } }) => {
    const input: ImportRequest = { path: uploadPath(db, upload), fileName, options };
    if (!existsSync(input.path))
      throw new UserError(
        "not-found",
        "There is no such upload. They are kept for a day: upload the file again.",
        404,
      );
    return jobs.start({ kind: "import", projectId: project.id, actor: user.name, input });
  },
};
