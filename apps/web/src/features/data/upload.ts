import { type ApiOutput, CSRF_HEADER, readAnswer, urlOf } from "../../lib/api.ts";

const ROUTE = "POST /projects/{name}/uploads";

/** Sends a file without reading it into memory. It is not `fetch`, which reports no upload progress. */
export async function upload(
  name: string,
  file: File,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<ApiOutput<typeof ROUTE>> {
  const request = new XMLHttpRequest();
  request.open("POST", urlOf(ROUTE, { name }));
  for (const [header, value] of Object.entries({
    ...CSRF_HEADER,
    "content-type": "application/octet-stream",
  }))
    request.setRequestHeader(header, value);
  request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  signal.onabort = () => request.abort();
  await new Promise((ended) => {
    request.onloadend = ended;
    request.send(file);
  });
  signal.throwIfAborted();
  return readAnswer(request.status, request.responseText) as ApiOutput<typeof ROUTE>;
}
