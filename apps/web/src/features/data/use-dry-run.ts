import type { ImportSummary, Job } from "@stepmark/core";
import { useEffect, useState } from "react";
import { type ApiInput, call } from "../../lib/api.ts";
import { useJob } from "../../lib/queries.ts";

export type ImportBody = ApiInput<"POST /projects/{name}/imports">["body"];

/** Debounces changes to the options, since each dry run reads the whole file. */
const SETTLE_MS = 400;

/** Starts a dry run for the current options, and cancels any for earlier ones. */
export function useDryRun(name: string, body: ImportBody): { job?: Job<ImportSummary>; error?: Error } {
  // A dry run always skips invalid records, so that it reports counts as well as errors.
  const request = JSON.stringify({ ...body, dryRun: true, skipInvalid: true });
  const [started, setStarted] = useState<{ request: string; job?: Job; error?: Error }>();
  useEffect(() => {
    let starting: Promise<Job> | undefined;
    let isCurrent = true;
    const timer = setTimeout(() => {
      starting = call("POST /projects/{name}/imports", { name, body: JSON.parse(request) });
      starting.then(
        (job) => isCurrent && setStarted({ request, job }),
        (error) => isCurrent && setStarted({ request, error }),
      );
    }, SETTLE_MS);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
      setStarted(undefined);
      // If cancelling fails, the old dry run just runs to its end.
      starting?.then(({ id }) => call("POST /jobs/{id}/cancel", { id })).catch(() => {});
    };
  }, [name, request]);
  const current = started?.request === request ? started : undefined;
  return { job: useJob<ImportSummary>(current?.job), error: current?.error };
}
