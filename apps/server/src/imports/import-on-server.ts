/** Sends a command's files to a server, and has it import them. */
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { type ImportSummary, type Protocol, UserError } from "@stepmark/core";
import { PICTURE_NAME } from "@stepmark/formats";
import type { RemoteServer } from "../command-line/remote/remote-server.ts";
import { showProgress } from "../command-line/show-progress.ts";
import { toImageFile } from "../store/images/image-file.ts";
import { filesInFolder } from "./files-in-folder.ts";
import type { ImportRequest } from "./import-file.ts";
import { findFiles, type NamedPath, withInput } from "./input-files.ts";
import { ImageLoader } from "./load-images.ts";
import { assertUploadFits } from "./uploads.ts";

export async function importOnServer(
  server: RemoteServer,
  name: string,
  protocol: Protocol,
  request: ImportRequest,
): Promise<ImportSummary> {
  const created = await ensureProject(server, name, protocol);
  try {
    const body = {
      ...request.options,
      ...(await uploadInput(server, name, request)),
      fileName: request.fileName,
    };
    return await server.runJob("POST /projects/{name}/imports", { name }, body);
  } finally {
    // If this fails too, the first failure is the one to report.
    if (created) await server.call("DELETE /projects/{name}/unused", { name }).catch(() => {});
  }
}

/** Returns whether it had to be created. */
async function ensureProject(server: RemoteServer, name: string, protocol: Protocol): Promise<boolean> {
  try {
    await server.call("GET /projects/{name}", { name });
    return false;
  } catch (error) {
    if (!(error instanceof UserError && error.status === 404)) throw error;
    await server.call("POST /projects", {}, { name, protocol });
    return true;
  }
}

type Uploaded = { upload: string; name: string }[];

async function uploadInput(
  server: RemoteServer,
  project: string,
  request: ImportRequest,
): Promise<{ upload?: string; files?: Uploaded; pictures?: Uploaded }> {
  const { path, fileName } = request;
  if (typeof path === "string" && (await stat(path)).isFile()) {
    const named = await findPictures(request, server.interrupted);
    const [own, ...pictures] = await uploadAll(server, project, [{ path, name: fileName }, ...named]);
    return { upload: own?.upload, ...(pictures.length > 0 && { pictures }) };
  }
  const { files, outside } = await findFiles(path);
  // A picture that a link leads to from beyond the folder is not imported, so it is not sent.
  const wanted = files.filter(({ name }) => !(PICTURE_NAME.test(name) && outside.includes(name)));
  return { files: await uploadAll(server, project, wanted) };
}

async function uploadAll(server: RemoteServer, project: string, files: NamedPath[]): Promise<Uploaded> {
  const uploaded: Uploaded = [];
  const progress = showProgress();
  try {
    for (const { path, name } of files) {
      const { size } = await stat(path);
      assertUploadFits(size);
      const onSent = (bytes: number): void =>
        progress.show((uploaded.length + bytes / size) / files.length, "Uploading");
      uploaded.push({ name, upload: await server.upload(project, path, onSent) });
    }
    return uploaded;
  } finally {
    progress.clear();
  }
}

/** The pictures beside one file that its records name. Nothing else in its folder is sent. */
function findPictures(request: ImportRequest, interrupted: AbortSignal): Promise<NamedPath[]> {
  const { imageFolder = ".", options } = request;
  const names = new Set<string>();
  const findFile = filesInFolder(imageFolder);
  const loader = new ImageLoader(async (name) => {
    const found = await findFile(name);
    if (typeof found !== "string" && typeof toImageFile(found) !== "string") names.add(name);
    return found;
  });
  return withInput(request, async ({ open, source }) => {
    // An archive holds its own.
    if (!source) return [];
    const file = await open(options, { wholeFile: true, onProgress: () => interrupted.throwIfAborted() });
    for await (const item of file.items) {
      interrupted.throwIfAborted();
      if ("record" in item) await loader.load(item.record, item.place);
    }
    return [...names].map((name) => ({ name, path: join(imageFolder, name) }));
  });
}
