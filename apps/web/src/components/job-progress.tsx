import { formatPercent, type Job } from "@stepmark/core";
import type { ReactElement } from "react";
import { useAction } from "../lib/queries.ts";
import { Button } from "./button.tsx";
import { Meter } from "./meter.tsx";
import { ErrorNotice, Notice } from "./notice.tsx";

export function ProgressBar({
  activity,
  share,
  onCancel,
}: {
  activity: string;
  share: number;
  onCancel: () => void;
}): ReactElement {
  return (
    <div className="stack">
      <div className="row spread">
        <span role="status">{activity}</span>
        <Button compact onClick={onCancel}>
          Cancel
        </Button>
      </div>
      <Meter label={`${formatPercent(share)} done`} parts={[{ share, tone: "info" }]} />
    </div>
  );
}

/** Shows a job's progress, failure or cancellation. The caller shows its result. */
export function JobProgress({ job }: { job: Job | undefined }): ReactElement | null {
  const cancel = useAction("POST /jobs/{id}/cancel");
  if (!job || job.state === "done") return null;
  if (job.state === "failed") return <ErrorNotice error={job.error} />;
  if (job.state === "cancelled") return <Notice tone="plain" title={`The ${job.kind} was cancelled.`} />;
  return (
    <ProgressBar
      activity={job.activity}
      share={job.progress}
      onCancel={() => cancel.mutate({ id: job.id })}
    />
  );
}
