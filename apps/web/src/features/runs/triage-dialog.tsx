import { describeTriage, TRIAGE_DEFAULTS, type TriageSummary } from "@stepmark/core";
import type { ReactElement } from "react";
import { Dialog } from "../../components/dialog.tsx";
import { TextField } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { JobProgress } from "../../components/job-progress.tsx";
import { Notice } from "../../components/notice.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useJob } from "../../lib/queries.ts";

const FRACTION = { type: "number", min: 0, max: 1, step: "any", required: true };

/** The first press counts what would be queued, and the second queues it. */
export function TriageDialog({ scorer, onClose }: { scorer: string; onClose: () => void }): ReactElement {
  const name = useProjectName();
  const triage = useAction("POST /projects/{name}/judges/{scorer}/triage");
  const job = useJob<TriageSummary>(triage.data);
  const summary = job?.result;
  const submit = (value: (field: string) => string): void => {
    const body = {
      threshold: Number(value("threshold")),
      sampleShare: Number(value("sampleShare")),
      dryRun: !summary,
    };
    triage.mutate({ name, scorer, body });
  };
  return (
    <Dialog title={`Triage the pool with ${scorer}`} onClose={onClose}>
      {summary?.generation ? (
        <Notice tone="good" title={describeTriage(summary)}>
          The miss rate appears as people label the sample.
        </Notice>
      ) : (
        <Form
          action={triage}
          submit={summary ? "Queue them" : "Count them"}
          disabled={job?.state === "running"}
          onSubmit={submit}
          onCancel={onClose}
        >
          <TextField
            label="Threshold"
            hint="A step is risky when the judge puts its chance of being right under this."
            name="threshold"
            defaultValue={TRIAGE_DEFAULTS.threshold}
            onChange={triage.reset}
            {...FRACTION}
          />
          <TextField
            label="Share of the rest to sample"
            hint="People label these too, which measures what the judge misses. At least 20 are drawn."
            name="sampleShare"
            defaultValue={TRIAGE_DEFAULTS.sampleShare}
            onChange={triage.reset}
            {...FRACTION}
          />
          <JobProgress job={job} />
          {summary && <Notice tone="info" title={describeTriage(summary)} />}
        </Form>
      )}
    </Dialog>
  );
}
