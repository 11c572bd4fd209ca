import type { ImportSummary, Job } from "@stepmark/core";
import { useEffect, useState } from "react";
import { type ApiInput, call } from "../../lib/api.ts";
import { useJob } from "../../lib/queries.ts";

export type ImportBody = ApiInput<"POST /projects/{name}/imports">["body"];

/** Lets a run of changes to the options end before the whole file is read again. */
const SETTLE_MS = 400;

/** Keeps a dry run going for the options as they are. One for earlier options is cancelled. */
export function useDryRun(name: string, body: ImportBody): { job?: Job<ImportSummary>; error?: Error } {
  // Skipping the invalid records is what gives counts beside the errors.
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
      // If this fails, the dry run only takes its time.
      starting?.then(({ id }) => call("POST /jobs/{id}/cancel", { id })).catch(() => {});
    };
  }, [name, request]);
  const current = started?.request === request ? started : undefined;
  return { job: useJob<ImportSummary>(current?.job), error: current?.error };
}
