import {
  describeExport,
  type ExportFormat,
  type ExportOptions,
  type ExportSummary,
  type PresetName,
} from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import { type ReactElement, useEffect, useRef, useState } from "react";
import { Button } from "../../components/button.tsx";
import { Card } from "../../components/card.tsx";
import { Checkbox, Select, TextField } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { JobProgress } from "../../components/job-progress.tsx";
import { ErrorNotice, Notice } from "../../components/notice.tsx";
import { urlOf } from "../../lib/api.ts";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useApi, useJob } from "../../lib/queries.ts";
import { type Chosen, ExportSelection, readSelection } from "./export-selection.tsx";

const FORMATS: Record<ExportFormat, string> = {
  prm800k: "PRM800K",
  stepmark: "Stepmark: everything, without loss",
  trl: "TRL stepwise",
  processbench: "ProcessBench",
  messages: "Chat messages with ratings",
  csv: "CSV: one row a step",
};
/** PRM800K's format has no place for links, tags or a trace's outcome. */
const USUAL_FORMAT: Partial<Record<PresetName, ExportFormat>> = { reasoning: "stepmark", agent: "messages" };
const CONTENTS = {
  counted: "Counted annotations",
  all: "Every annotation, counted or not",
  training: "Fit to train on: one verdict a solution",
};
/** TRL's format is only for training. Stepmark's marks what does not count, and is chosen to lose nothing. */
const USUAL_CONTENT: Partial<Record<ExportFormat, keyof typeof CONTENTS>> = {
  trl: "training",
  stepmark: "all",
};

const FILE_KINDS = {
  text: "Text: JSON Lines, JSON or CSV",
  dataset: "Hugging Face dataset (zip)",
  parquet: "One Parquet file",
};

const NEUTRALS = { positive: "True, as in the PRM800K paper", negative: "False" };

export function ExportCard(): ReactElement {
  const name = useProjectName();
  const project = useApi("GET /projects/{name}", { name }).data;
  const [chosenFormat, setFormat] = useState<ExportFormat>();
  const format = chosenFormat ?? USUAL_FORMAT[project?.preset ?? "maths"] ?? "prm800k";
  const [chosenContent, setContent] = useState<keyof typeof CONTENTS>();
  const content = chosenContent ?? USUAL_CONTENT[format] ?? "counted";
  const weighted = project?.settings.consensus === "weighted";
  const [neutral, setNeutral] = useState<ExportOptions["neutral"]>("positive");
  const [alternatives, setAlternatives] = useState(false);
  const [modelLabels, setModelLabels] = useState(false);
  const [fileKind, setFileKind] = useState<keyof typeof FILE_KINDS>("text");
  const dataset = fileKind === "dataset";
  const [card, setCard] = useState(false);
  const [chosen, setChosen] = useState<Chosen>({ annotator: "", side: "" });
  const start = useAction("POST /projects/{name}/exports");
  const job = useJob<ExportSummary>(start.data);
  const { file, cardFile, records } = job?.result ?? {};
  useEffect(() => {
    if (file && records)
      Object.assign(document.createElement("a"), {
        href: urlOf("GET /projects/{name}/exports/{id}", { name, id: file }),
        download: "",
      }).click();
  }, [name, file, records]);
  const summary = job?.result && describeExport(job.result);
  const refused = job?.error?.code === "low-agreement";
  const forced = useRef(false);
  /** Goes through the form, so that the options are sent as they now stand. */
  const submitForced = (form: HTMLFormElement | null): void => {
    forced.current = true;
    form?.requestSubmit();
    forced.current = false;
  };
  return (
    <Card title="Export">
      <Form
        action={start}
        submit="Export"
        disabled={job?.state === "running"}
        onSubmit={(value) => {
          const keepAs = value("keepAs").trim() || undefined;
          const options = {
            format,
            training: content === "training",
            counted: content === "counted",
            force: forced.current,
            minConfidence: Number(value("minConfidence")) || undefined,
            keepAs,
            neutral,
            alternatives,
            modelLabels,
            card: card && !dataset,
            dataset,
            parquet: fileKind === "parquet",
          };
          start.mutate({ name, body: { ...options, ...readSelection(chosen, value) } });
        }}
      >
        <div className="data-fields">
          <Select label="Format" value={format} options={FORMATS} onChange={setFormat} />
          <Select label="Content" value={content} options={CONTENTS} onChange={setContent} />
          <Select
            label="Save as"
            value={fileKind}
            options={FILE_KINDS}
            hint={
              dataset ? "Parquet files and a card. Unzip it, and call load_dataset on the folder." : undefined
            }
            onChange={(kind) => {
              setFileKind(kind);
              if (kind !== "dataset" && chosen.side === "both") setChosen({ ...chosen, side: "train" });
            }}
          />
          <TextField
            label="Keep as"
            name="keepAs"
            maxLength={80}
            hint="Optional. A named export can be downloaded again, unchanged."
          />
          {weighted && content === "training" && (
            <TextField
              label="Least confidence"
              name="minConfidence"
              type="number"
              min={0}
              max={1}
              step="any"
              placeholder="Any"
              hint="Such as 0.9. Leaves out the annotators' less sure verdicts."
            />
          )}
          {format === "trl" && (
            <>
              <Select label="Neutral steps are" value={neutral} options={NEUTRALS} onChange={setNeutral} />
              <Checkbox
                label="Rows for alternatives"
                hint="One more row for each rated alternative and written step."
                checked={alternatives}
                onChange={setAlternatives}
              />
            </>
          )}
          {content !== "training" && format !== "stepmark" && (
            <Checkbox
              label="With models' labels"
              hint="Automatic labels, such as Math-Shepherd's, marked as a model's."
              checked={modelLabels}
              onChange={setModelLabels}
            />
          )}
          {!dataset && (
            <Checkbox
              label="With a dataset card"
              hint="Counts, protocol, quality settings and agreement, in Markdown."
              checked={card}
              onChange={setCard}
            />
          )}
        </div>
        <ExportSelection dataset={dataset} chosen={chosen} onChange={setChosen} />
        {refused && (
          <ErrorNotice
            error={job.error}
            actions={
              <>
                <Link className="button" to="/projects/$name/quality" params={{ name }}>
                  Open Quality
                </Link>
                <Button onClick={({ currentTarget }) => submitForced(currentTarget.form)}>
                  Export anyway
                </Button>
              </>
            }
          />
        )}
      </Form>
      {!refused && <JobProgress job={job} />}
      {summary && (
        <Notice
          tone={job.result?.warnings.length ? "warn" : "good"}
          title={summary.headline}
          actions={
            cardFile && (
              <a
                className="button"
                download
                href={urlOf("GET /projects/{name}/exports/{id}", { name, id: cardFile })}
              >
                Download the card
              </a>
            )
          }
        >
          {[summary.leftOut, ...(job.result?.warnings ?? [])].filter(Boolean).join("\n")}
        </Notice>
      )}
    </Card>
  );
}
