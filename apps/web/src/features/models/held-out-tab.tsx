import { describeHeldOut, formatNumber, type HeldOutResult, type LoopSummary, plural } from "@stepmark/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactElement, useRef, useState } from "react";
import { Card, Figure } from "../../components/card.tsx";
import { ConfirmButton } from "../../components/confirm-button.tsx";
import { TextField } from "../../components/fields.tsx";
import { JobProgress } from "../../components/job-progress.tsx";
import { Notice } from "../../components/notice.tsx";
import { call } from "../../lib/api.ts";
import { useProjectName } from "../../lib/project.ts";
import { useJob } from "../../lib/queries.ts";
import { upload } from "../data/upload.ts";
import { CountField } from "./fields.tsx";
import { SelectionForm } from "./selection-form.tsx";

export function HeldOutTab({ summary: { heldOut, problems } }: { summary: LoopSummary }): ReactElement {
  const [count, setCount] = useState("100");
  return (
    <>
      {heldOut.problems > 0 && (
        <div className="columns">
          <Figure title="Held-out problems" value={formatNumber(heldOut.problems)}>
            Of {plural(problems, "problem")}
          </Figure>
          <Figure title="Their solutions in the pool" value={formatNumber(heldOut.pool)}>
            Only a uniform sample can take them
          </Figure>
          <Figure title="Their labelled solutions" value={formatNumber(heldOut.labelled)}>
            First-error evaluation uses them
          </Figure>
        </div>
      )}
      <HoldOutCard />
      {heldOut.problems > 0 && (
        <Card title="Label a uniform sample">
          <SelectionForm options={{ method: "held-out", count: Number(count) }}>
            <div className="columns model-options">
              <CountField value={count} onChange={setCount} />
            </div>
          </SelectionForm>
        </Card>
      )}
    </>
  );
}

function HoldOutCard(): ReactElement {
  const name = useProjectName();
  const picker = useRef<HTMLInputElement>(null);
  const start = useMutation({
    mutationFn: async (source: File | number) => {
      if (typeof source === "number")
        return call("POST /projects/{name}/held-out", { name, body: { share: source } });
      const sent = await upload(name, source, new AbortController().signal, () => {});
      return call("POST /projects/{name}/held-out", {
        name,
        body: { upload: sent.upload, fileName: source.name },
      });
    },
  });
  const job = useJob<HeldOutResult>(start.data);
  const warning = <p>This cannot be undone: they are never selected, and never in a training export.</p>;
  return (
    <Card title="Hold problems out">
      <p>
        Held-out problems are kept from training, so that they give a fair test. Evaluation uses them where
        there are any.
      </p>
      <div className="row">
        <ConfirmButton
          danger
          label="Hold out a share"
          title="Hold out a share of the problems?"
          onConfirm={(value) => start.mutateAsync(Number(value("percent")) / 100)}
        >
          <TextField
            label="Per cent of all problems"
            name="percent"
            type="number"
            min={0.01}
            max={100}
            step="any"
            defaultValue={10}
            required
          />
          {warning}
        </ConfirmButton>
        <ConfirmButton
          danger
          label="Hold out from a file"
          title="Hold out the problems of a file?"
          onConfirm={() => start.mutateAsync(picker.current?.files?.[0] as File)}
        >
          <TextField
            label="File"
            type="file"
            ref={picker}
            required
            hint="Such as math500.jsonl. Problems are matched by their exact text, also when their solutions come later."
          />
          {warning}
        </ConfirmButton>
      </div>
      <JobProgress job={job} />
      {job?.result && <Notice tone="good" title={describeHeldOut(job.result)} />}
    </Card>
  );
}
