import { Agent, request } from "node:http";
import type { Labels } from "@stepmark/core";

// Plain node:http costs a fraction of what fetch does, and the clients share the cores with the server.
const agent = new Agent({ keepAlive: true });

export type Client = <T>(method: string, path: string, body?: unknown) => Promise<T>;

/** Calls the API with a token. In a path, "~" stands for "/projects/p". Anything but a 200 is thrown. */
export function client(url: string, token: string): Client {
  const { hostname, port } = new URL(url);
  return (method, path, body) =>
    new Promise((resolve, reject) => {
      const headers = {
        authorization: `Bearer ${token}`,
        ...(body !== undefined && { "content-type": "application/json" }),
      };
      const options = {
        hostname,
        port,
        method,
        headers,
        agent,
        path: `/api/v1${path.replace(/^~/, "/projects/p")}`,
      };
      request(options, (response) => {
        const chunks: Buffer[] = [];
        response.on("data", (chunk) => chunks.push(chunk));
        response.on("end", () => {
          const text = Buffer.concat(chunks).toString();
          if (response.statusCode === 200) resolve(JSON.parse(text));
          else reject(new Error(`${method} ${path} answered ${response.statusCode}: ${text}`));
        });
      })
        .on("error", reject)
        .end(body === undefined ? undefined : JSON.stringify(body));
    });
}

export function submissionFor(firstError: number, stepCount: number): Labels & { activeMs: number } {
  const length = firstError < 0 ? stepCount : firstError + 1;
  const steps = Array.from({ length }, (_, step) => ({
    rating: step === firstError ? (-1 as const) : (1 as const),
  }));
  return { steps, finishReason: firstError < 0 ? "solution" : "found_error", activeMs: 150_000 };
}
