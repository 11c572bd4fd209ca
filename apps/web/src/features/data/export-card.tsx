import { describeExport, type ExportFormat, type ExportSummary } from "@stepmark/core";
import { type ReactElement, useEffect, useState } from "react";
import { Button } from "../../components/button.tsx";
import { Card } from "../../components/card.tsx";
import { Select, TextField } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { JobProgress } from "../../components/job-progress.tsx";
import { ErrorNotice, Notice } from "../../components/notice.tsx";
import { urlOf } from "../../lib/api.ts";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useJob } from "../../lib/queries.ts";

const FORMATS: Record<ExportFormat, string> = {
  prm800k: "PRM800K (JSON Lines)",
  stepmark: "Stepmark: everything, without loss",
  trl: "TRL stepwise (JSON Lines)",
  processbench: "ProcessBench (JSON)",
  csv: "CSV: one row a step",
};
const CONTENTS = { all: "Every annotation", training: "Fit to train on: one verdict a solution" };

export function ExportCard(): ReactElement {
  const name = useProjectName();
  const [format, setFormat] = useState<ExportFormat>("prm800k");
  const [content, setContent] = useState<keyof typeof CONTENTS>("all");
  const start = useAction("POST /projects/{name}/exports");
  const job = useJob<ExportSummary>(start.data);
  const file = job?.result?.file;
  useEffect(() => {
    if (file)
      Object.assign(document.createElement("a"), {
        href: urlOf("GET /projects/{name}/exports/{id}", { name, id: file }),
        download: "",
      }).click();
  }, [name, file]);
  const summary = job?.result && describeExport(job.result);
  const force = (): void => start.mutate({ name, body: { ...start.variables?.body, force: true } });
  return (
    <Card title="Export">
      <Form
        action={start}
        submit="Export"
        disabled={job?.state === "running"}
        onSubmit={(value) =>
          start.mutate({
            name,
            body: { format, training: content === "training", keepAs: value("keepAs").trim() || undefined },
          })
        }
      >
        <Select label="Content" value={content} options={CONTENTS} onChange={setContent} />
        <Select label="Format" value={format} options={FORMATS} onChange={setFormat} />
        <TextField
          label="Keep as"
          name="keepAs"
          maxLength={80}
          hint="Optional. A named export can be downloaded again, unchanged."
        />
      </Form>
      {job?.error?.code === "low-agreement" ? (
        <ErrorNotice error={job.error} actions={<Button onClick={force}>Export anyway</Button>} />
      ) : (
        <JobProgress job={job} />
      )}
      {summary && (
        <Notice tone={job.result?.warnings.length ? "warn" : "good"} title={summary.headline}>
          {[summary.leftOut, ...(job.result?.warnings ?? [])].filter(Boolean).join("\n")}
        </Notice>
      )}
    </Card>
  );
}
