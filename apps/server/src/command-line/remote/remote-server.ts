import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { API_PREFIX, type Api, errorSchema, type Job, type PathParams, UserError } from "@stepmark/core";
import undici, { type Dispatcher } from "undici";
import type { z } from "zod";
import { showProgress } from "../show-progress.ts";

type Key = keyof Api;
type Input<K extends Key> = Api[K] extends { body: infer S } | { query: infer S } ? z.input<S> : undefined;
type Answer<K extends Key> = Api[K] extends { response: infer S } ? z.output<S> : never;
type JobKey = { [K in Key]: Answer<K> extends Job ? K : never }[Key];
type Request = Pick<Dispatcher.RequestOptions, "body" | "query" | "signal"> & {
  headers?: Record<string, string>;
};

const POLL_SECONDS = 0.5;

/** The API of a running server, as the command line uses it. Every failure is a `UserError`. */
export class RemoteServer {
  readonly url: URL;
  /** Aborted by Ctrl+C. It stops transfers and cancels jobs, but not the small calls that tidy up. */
  readonly interrupted: AbortSignal;
  private readonly token: string;

  constructor(url: URL, token: string, interrupted: AbortSignal) {
    this.url = url;
    this.token = token;
    this.interrupted = interrupted;
  }

  /** `input` is the route's query or its body. */
  async call<K extends Key>(key: K, params: PathParams<K>, input?: Input<K>): Promise<Answer<K>> {
    const request = key.startsWith("GET")
      ? { query: input as Request["query"] }
      : { body: JSON.stringify(input ?? {}), headers: { "content-type": "application/json" } };
    return (await this.send(key, params, request)).json().catch(this.lost) as Promise<Answer<K>>;
  }

  /** Starts a job, shows its progress, and gives its result. */
  async runJob<Result, K extends JobKey = JobKey>(
    key: K,
    params: PathParams<K>,
    input: Input<K>,
  ): Promise<Result> {
    this.interrupted.throwIfAborted();
    let job = (await this.call(key, params, input)) as Job;
    const { id } = job;
    const progress = showProgress();
    try {
      while (job.state === "running") {
        if (this.interrupted.aborted) await this.call("POST /jobs/{id}/cancel", { id });
        const before = job;
        job = await this.call("GET /jobs/{id}", { id }, { wait: POLL_SECONDS });
        // As in a job run here, a line is shown when the job reports, and not while it is silent.
        const isNews = job.progress !== before.progress || job.activity !== before.activity;
        if (job.state === "running" && isNews) progress.show(job.progress, job.activity);
      }
    } catch (error) {
      if (error instanceof UserError) error.message += ` The ${job.kind} may still be running there.`;
      throw error;
    } finally {
      progress.clear();
    }
    if (job.error) throw new UserError(job.error.code, job.error.message);
    return job.result as Result;
  }

  /** Gives the upload's id. */
  async upload(name: string, path: string, onSent: (bytes: number) => void): Promise<string> {
    const headers = {
      "content-type": "application/octet-stream",
      "content-length": String((await stat(path)).size),
    };
    const file = createReadStream(path);
    const timer = setInterval(() => onSent(file.bytesRead), POLL_SECONDS * 1000);
    const request = { headers, body: file, signal: this.interrupted };
    const answer = await this.send("POST /projects/{name}/uploads", { name }, request).finally(() =>
      clearInterval(timer),
    );
    return ((await answer.json().catch(this.lost)) as { upload: string }).upload;
  }

  async *download<K extends Key>(key: K, params: PathParams<K>): AsyncGenerator<Buffer> {
    const body = await this.send(key, params, { signal: this.interrupted });
    try {
      for await (const chunk of body) yield chunk;
    } catch (error) {
      // Only the connection's own failure: the reader's, such as a full disk, is thrown in here too.
      throw error === body.errored ? this.lost(error) : error;
    }
  }

  private async send(key: Key, params: unknown, request: Request): Promise<Dispatcher.ResponseData["body"]> {
    const [method, template = ""] = key.split(" ") as [Dispatcher.HttpMethod, string?];
    const path = template.replace(/\{(\w+)\}/g, (_, name) =>
      encodeURIComponent((params as Record<string, string>)[name] ?? ""),
    );
    const headers = { ...request.headers, authorization: `Bearer ${this.token}` };
    const { statusCode: status, body } = await undici
      .request(new URL(`.${API_PREFIX}${path}`, this.url), { ...request, method, headers })
      .catch(this.lost);
    if (status === 200) return body;
    const refusal = errorSchema.safeParse(await body.json().catch(() => null)).data?.error;
    if (!refusal) {
      const cause =
        status === 413
          ? "A proxy in front of it limits the size of uploads."
          : "That may be a proxy in front of it.";
      throw new UserError(
        "bad-answer",
        `${this.url} answered with status ${status}, and not as Stepmark does. ${cause}`,
        status,
      );
    }
    if (status === 401)
      throw new UserError(
        "bad-token",
        `${this.url} refused the token in STEPMARK_TOKEN: it is unknown or has been revoked. Make one on your account page.`,
        status,
      );
    throw new UserError(refusal.code, refusal.message, status);
  }

  private readonly lost = (error: unknown): never => {
    this.interrupted.throwIfAborted();
    throw new UserError("connection-lost", `The connection to ${this.url} broke (${causeOf(error)}).`);
  };
}

export function causeOf(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return message.trim() || String(code);
}
