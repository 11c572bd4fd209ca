/** A project's exports as the command sees them, in a data folder or on a server. */
import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { type ExportFile, type ExportOptions, type ExportSummary, UserError } from "@stepmark/core";
import type { Db } from "@stepmark/db";
import type { RemoteServer } from "../command-line/remote/remote-server.ts";
import { runJobHere } from "../command-line/run-job-here.ts";
import { getProject } from "../store/projects.ts";
import { exportPath, getExportFile, noSuchExport } from "./export-files.ts";
import { exportProject, exportToFile } from "./export-project.ts";
import type { Chunks, Sink } from "./write-output.ts";

export interface ProjectExports {
  /** Either gives the bytes to `sink`, or stores them and names the `file` in its summary. */
  make(options: ExportOptions, sink: Sink): Promise<ExportSummary>;
  find(idOrName: string): Promise<ExportFile>;
  read(file: ExportFile): Chunks;
}

export function exportsInFolder(db: Db, name: string): ProjectExports {
  const project = getProject(db, name);
  return {
    make: (options, sink) =>
      runJobHere(db, { kind: "export", projectId: project.id, input: options }, (job) =>
        options.keepAs
          ? exportToFile(db, project, options, job)
          : exportProject(db, project, options, sink, job),
      ),
    find: async (idOrName) => getExportFile(db, project, idOrName),
    read: ({ id }) => createReadStream(exportPath(db, id)),
  };
}

export function exportsOnServer(server: RemoteServer, name: string): ProjectExports {
  return {
    make: (options) => server.runJob("POST /projects/{name}/exports", { name }, options),
    async find(idOrName) {
      const files = await server.call("GET /projects/{name}/exports", { name });
      const file = files.find((each) => each.id === idOrName || each.name === idOrName);
      if (!file) throw noSuchExport(idOrName);
      return file;
    },
    async *read({ id, sha256 }) {
      const hash = createHash("sha256");
      for await (const chunk of server.download("GET /projects/{name}/exports/{id}", { name, id })) {
        hash.update(chunk);
        yield chunk;
      }
      // A proxy can end a download early as if all were well.
      if (hash.digest("hex") !== sha256)
        throw new UserError(
          "broken-download",
          `The download is cut off or damaged. Fetch it again with --kept ${id}.`,
        );
    },
  };
}
