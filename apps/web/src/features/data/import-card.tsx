import { describeImport, type ImportOptions, type ImportSummary } from "@stepmark/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactElement, useRef, useState } from "react";
import { Card } from "../../components/card.tsx";
import { Checkbox, Select, TextField } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { JobProgress, ProgressBar } from "../../components/job-progress.tsx";
import { Notice } from "../../components/notice.tsx";
import { call } from "../../lib/api.ts";
import { GOLD_USE_NAMES } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { useJob } from "../../lib/queries.ts";
import { upload } from "./upload.ts";

const TARGETS: Record<ImportOptions["as"], string> = {
  tasks: "Tasks to label",
  pool: "The pool: stored, not queued",
  ...GOLD_USE_NAMES,
};

export function ImportCard(): ReactElement {
  const name = useProjectName();
  const [file, setFile] = useState<File>();
  const [as, setAs] = useState<ImportOptions["as"]>("tasks");
  const [withoutLabels, setWithoutLabels] = useState(false);
  const [skipInvalid, setSkipInvalid] = useState(false);
  const [sent, setSent] = useState(0);
  const sending = useRef(new AbortController());
  const keepsLabels = as !== "tasks" && as !== "pool";
  const start = useMutation({
    mutationFn: async (chosen: File) => {
      sending.current = new AbortController();
      const uploaded = await upload(name, chosen, sending.current.signal, setSent);
      const body = {
        upload: uploaded.upload,
        fileName: chosen.name,
        as,
        withoutLabels: withoutLabels && !keepsLabels,
        skipInvalid,
      };
      return call("POST /projects/{name}/imports", { name, body });
    },
  });
  const job = useJob<ImportSummary>(start.data);
  const summary = job?.result && describeImport(job.result, "import the file again without its labels");
  return (
    <Card title="Import">
      <Form
        action={start}
        submit="Import"
        disabled={!file || job?.state === "running"}
        onSubmit={() => file && start.mutate(file)}
      >
        <TextField label="File" type="file" onChange={(event) => setFile(event.target.files?.[0])} />
        <Select label="Import as" value={as} options={TARGETS} onChange={setAs} />
        {!keepsLabels && (
          <Checkbox label="Without its labels" checked={withoutLabels} onChange={setWithoutLabels} />
        )}
        <Checkbox label="Skip invalid records" checked={skipInvalid} onChange={setSkipInvalid} />
      </Form>
      {start.isPending && (
        <ProgressBar activity="Uploading" share={sent} onCancel={() => sending.current.abort()} />
      )}
      <JobProgress job={job} />
      {summary && (
        <Notice tone="good" title={summary.headline}>
          {[...summary.lines, ...summary.warnings].join("\n")}
        </Notice>
      )}
    </Card>
  );
}
