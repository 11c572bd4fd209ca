import { type ApiOutput, CSRF_HEADER, readAnswer, urlOf } from "../../lib/api.ts";
import { type ChosenFile, describeChosen } from "./chosen-files.ts";

const ROUTE = "POST /projects/{name}/uploads";

/** Leaves the browser a connection or two for everything else. */
const AT_ONCE = 4;

/** The part of an import's request that says what to read. */
export type Uploaded = { fileName: string } & (
  | { upload: string }
  | { files: { upload: string; name: string }[] }
);

export async function uploadAll(
  project: string,
  chosen: ChosenFile[],
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Uploaded> {
  const total = chosen.reduce((sum, { file }) => sum + file.size, 0);
  const waiting = chosen.values();
  const files: { upload: string; name: string }[] = [];
  let sent = 0;
  async function sendWaiting(): Promise<void> {
    for (const { file, name } of waiting) {
      let before = 0;
      const uploaded = await upload(project, file, signal, (bytes) => {
        sent += bytes - before;
        before = bytes;
        onProgress(sent / total);
      });
      files.push({ upload: uploaded.upload, name });
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, sendWaiting));
  const [only, another] = files;
  return { fileName: describeChosen(chosen), ...(only && !another ? { upload: only.upload } : { files }) };
}

/** Sends a file without reading it into memory. It is not `fetch`, which reports no upload progress. */
export async function upload(
  name: string,
  file: File,
  signal: AbortSignal,
  onProgress: (bytes: number) => void,
): Promise<ApiOutput<typeof ROUTE>> {
  const request = new XMLHttpRequest();
  request.open("POST", urlOf(ROUTE, { name }));
  for (const [header, value] of Object.entries({
    ...CSRF_HEADER,
    "content-type": "application/octet-stream",
  }))
    request.setRequestHeader(header, value);
  request.upload.onprogress = ({ loaded }) => onProgress(loaded);
  signal.throwIfAborted();
  const abort = (): void => request.abort();
  signal.addEventListener("abort", abort);
  await new Promise((ended) => {
    request.onloadend = ended;
    request.send(file);
  });
  signal.removeEventListener("abort", abort);
  signal.throwIfAborted();
  return readAnswer(request.status, request.responseText) as ApiOutput<typeof ROUTE>;
}
