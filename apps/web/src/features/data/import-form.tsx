import type { ImportOptions, ImportPreview, ImportSummary, ReadOptions } from "@stepmark/core";
import { keepPreviousData } from "@tanstack/react-query";
import { type ReactElement, useEffect, useState } from "react";
import { Checkbox, Select } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { JobProgress } from "../../components/job-progress.tsx";
import { ErrorNotice, Notice } from "../../components/notice.tsx";
import { Loading } from "../../components/states.tsx";
import { ApiError } from "../../lib/api.ts";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useApi, useJob } from "../../lib/queries.ts";
import { DryRun } from "./dry-run.tsx";
import { ImportOutcome } from "./import-outcome.tsx";
import { LabelQuestion } from "./label-options.tsx";
import { EncodingField, ReadingOptions } from "./reading-options.tsx";
import { RecordPreview } from "./record-preview.tsx";
import { TARGETS } from "./targets.ts";
import type { Uploaded } from "./upload.ts";

/** The options that are kept when another file is chosen. */
export type TargetOptions = Pick<ImportOptions, "as" | "withoutLabels" | "skipInvalid">;

interface ImportFormProps {
  file: Uploaded | undefined;
  target: TargetOptions;
  onTargetChange: (target: TargetOptions) => void;
  onImported: () => void;
}

export function ImportForm({ file, target, onTargetChange, onImported }: ImportFormProps): ReactElement {
  const name = useProjectName();
  const [reading, setReading] = useState<ReadOptions>({});
  const [correctAnswers, setCorrectAnswers] = useState(false);
  const [notLabels, setNotLabels] = useState<string[]>([]);
  const start = useAction("POST /projects/{name}/imports");
  const job = useJob<ImportSummary>(start.data);
  const busy = start.isPending || job?.state === "running";
  const imported = job?.result ?? null;
  const [isSpent, setSpent] = useState(false);
  if (imported && !isSpent) setSpent(true);
  useEffect(() => {
    if (isSpent) onImported();
  }, [isSpent]);
  const open = isSpent ? undefined : file;

  const { fileName: _, ...uploads } = file ?? { fileName: "" };
  const query = useApi(
    "POST /projects/{name}/imports/preview",
    { name, body: { ...reading, ...uploads } },
    { enabled: open !== undefined, placeholderData: keepPreviousData, staleTime: "static" },
  );
  // The options stay on screen when one of them makes the file unreadable, so that it can be changed back.
  const [preview, setPreview] = useState<ImportPreview>();
  if (query.data && query.data !== preview) setPreview(query.data);
  const suggested = query.isPlaceholderData ? null : query.data?.suggestedSplit;
  if (suggested && !reading.split) setReading({ ...reading, split: suggested });
  const fault = query.error ?? (query.data?.error ? { message: query.data.error } : null);

  const fieldFault = query.error instanceof ApiError && query.error.fields.length > 0 ? query.error : null;

  const takesLabels = target.as !== "tasks" && target.as !== "pool";
  const body = file && {
    ...file,
    ...reading,
    ...target,
    correctAnswers,
    withoutLabels: target.withoutLabels && !takesLabels,
  };
  const changeTarget = (change: Partial<TargetOptions>): void => onTargetChange({ ...target, ...change });
  const importAgain = (change: Partial<ImportOptions>): void => {
    if (start.variables) start.mutate({ name, body: { ...start.variables.body, ...change } });
  };
  const askAbout = (column: string): ReactElement | false =>
    !notLabels.includes(column) && (
      <LabelQuestion
        key={column}
        column={column}
        wasRead={column === preview?.outcomeLike}
        options={reading}
        onChange={setReading}
        onDismiss={() => setNotLabels([...notLabels, column])}
      />
    );
  return (
    <>
      <Form
        action={{ isPending: start.isPending, error: fieldFault ?? start.error }}
        submit="Import"
        disabled={!open || busy || fault !== null}
        onSubmit={() => body && start.mutate({ name, body })}
      >
        {open && (
          <>
            {!preview && !fault && <Loading />}
            {preview && <ReadingOptions preview={preview} options={reading} onChange={setReading} />}
            {!preview && fault && (
              <div className="data-fields">
                <EncodingField options={reading} onChange={setReading} />
              </div>
            )}
            {!fieldFault && <ErrorNotice error={fault} />}
            {preview && !fault && [preview.outcomeLike ?? [], preview.unusedLabels].flat().map(askAbout)}
            {preview?.warning && <Notice tone="warn" title={preview.warning} />}
            {preview && !fault && preview.notes.length > 0 && (
              <Notice tone="plain" title="How it was read">
                {preview.notes.join("\n")}
              </Notice>
            )}
            {preview && !query.error && <RecordPreview records={preview.records} />}
          </>
        )}
        <div className="data-fields">
          <Select
            label="Import as"
            value={target.as}
            options={TARGETS}
            onChange={(as) => changeTarget({ as })}
          />
          {!takesLabels && (
            <Checkbox
              label="Without its labels"
              hint="Leaves out any labels that it has, so that its solutions can be labelled afresh."
              checked={target.withoutLabels}
              onChange={(withoutLabels) => changeTarget({ withoutLabels })}
            />
          )}
          <Checkbox
            label="Skip invalid records"
            hint="Otherwise one invalid record stops the whole import."
            checked={target.skipInvalid}
            onChange={(skipInvalid) => changeTarget({ skipInvalid })}
          />
          {open && correctAnswers && (
            <Checkbox
              label="Correct expected answers"
              hint="Takes the file's where a stored problem has another, and regrades its solutions."
              checked
              onChange={setCorrectAnswers}
            />
          )}
        </div>
        {open && body && preview && !fault && !busy && (
          <DryRun
            body={body}
            shown={[...preview.notes, preview.warning]}
            askAbout={(column) => !preview.unusedLabels.includes(column) && askAbout(column)}
            onCorrectAnswers={() => setCorrectAnswers(true)}
          />
        )}
      </Form>
      <JobProgress job={job} />
      {imported && <ImportOutcome summary={imported} onImportAgain={importAgain} />}
    </>
  );
}
