import { describeRunPlan, type Job, plural, type RunOptions, type RunPlan } from "@stepmark/core";
import type { ReactElement } from "react";
import { Button } from "../../components/button.tsx";
import { JobProgress } from "../../components/job-progress.tsx";
import { ErrorNotice, Notice } from "../../components/notice.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useJob } from "../../lib/queries.ts";

interface CountedRunProps {
  /** The job that counts the calls. */
  counting: Job;
  options: RunOptions;
  onStarted: () => void;
}

/** The only way to start a run in the browser, so that none starts before its calls have been counted. */
export function CountedRun({ counting, options, onStarted }: CountedRunProps): ReactElement {
  const name = useProjectName();
  const start = useAction("POST /projects/{name}/runs", onStarted);
  const job = useJob<RunPlan>(counting);
  const plan = job?.result;
  if (!plan) return <JobProgress job={job} />;
  const button = (
    <Button
      variant="primary"
      disabled={start.isPending}
      onClick={() => start.mutate({ name, body: options })}
    >
      Start, with {plural(Math.min(plan.calls, options.maxCalls), "call")}
    </Button>
  );
  return (
    <>
      <Notice
        tone={plan.calls > options.maxCalls ? "warn" : "info"}
        title={describeRunPlan(options, plan)}
        actions={plan.items > 0 && button}
      />
      <ErrorNotice error={start.error} />
    </>
  );
}
