import type { ImportPreview, LabelReading, ReadOptions } from "@stepmark/core";
import type { ReactElement } from "react";
import { Button } from "../../components/button.tsx";
import { Select } from "../../components/fields.tsx";
import { Notice } from "../../components/notice.tsx";

export interface ReadingProps {
  /** The newest preview that could be made, which may be for earlier options. */
  preview: ImportPreview;
  options: ReadOptions;
  onChange: (options: ReadOptions) => void;
}

const ZEROS: Record<LabelReading["zeroMeans"], string> = {
  wrong: "A wrong step",
  neutral: "A neutral step",
  right: "A right step, and 1 a wrong one",
};
const BLANKS: Record<LabelReading["blankMeans"], string> = {
  "no-error": "No error",
  unlabelled: "Not labelled",
};
const MAKERS: Record<LabelReading["labelsBy"], string> = { people: "People", model: "A model" };

/** How the labels are read, as far as the mapping leaves that open. */
export function LabelOptions({ preview, options, onChange }: ReadingProps): ReactElement {
  const { firstError, ratings } = { ...preview.fields, ...options.fields };
  const labels = preview.records.find((record) => record.labels)?.labels;
  const reading = {
    ...preview.labelReading,
    ...(labels && { labelsBy: labels.byModel ? ("model" as const) : ("people" as const) }),
    ...options,
  };
  return (
    <>
      {firstError && (
        <>
          <Select
            label="The first step is number"
            value={reading.countFrom === 1 ? "1" : "0"}
            options={{ 0: "0", 1: "1" }}
            onChange={(first) => onChange({ ...options, countFrom: first === "1" ? 1 : 0 })}
          />
          <Select
            label="An empty first error means"
            value={reading.blankMeans}
            options={BLANKS}
            onChange={(blankMeans) => onChange({ ...options, blankMeans })}
          />
        </>
      )}
      {ratings && (
        <Select
          label="A rating of 0 means"
          value={reading.zeroMeans}
          options={ZEROS}
          onChange={(zeroMeans) => onChange({ ...options, zeroMeans })}
        />
      )}
      {(labels || firstError || ratings) && (
        <Select
          label="Labels made by"
          value={reading.labelsBy}
          options={MAKERS}
          onChange={(labelsBy) => onChange({ ...options, labelsBy })}
        />
      )}
    </>
  );
}

interface LabelQuestionProps extends Omit<ReadingProps, "preview"> {
  column: string;
  /** Set where the column was read, but may mean something else. */
  wasRead?: boolean;
  onDismiss: () => void;
}

/** Asks what a key that looks like labels holds. */
export function LabelQuestion({
  column,
  wasRead,
  options,
  onChange,
  onDismiss,
}: LabelQuestionProps): ReactElement {
  const map = (fields: ReadOptions["fields"], more: ReadOptions = {}): void =>
    onChange({ ...options, ...more, fields: { ...options.fields, ...fields } });
  return (
    <Notice
      tone="warn"
      title={
        wasRead
          ? `“${column}” was read as the first error, but is only ever 0 or 1. What does it hold?`
          : `“${column}” looks like labels, but was not read. What does it hold?`
      }
    >
      <div className="row label-answers">
        {!wasRead && (
          <Button compact onClick={() => map({ ratings: column })}>
            A rating for each step
          </Button>
        )}
        <Button compact onClick={() => map({ firstError: column }, { countFrom: 0 })}>
          The first error, from 0
        </Button>
        <Button compact onClick={() => map({ firstError: column }, { countFrom: 1 })}>
          The first error, from 1
        </Button>
        <Button compact onClick={() => map({ isCorrect: column }, { format: undefined })}>
          Whether the answer is right
        </Button>
        {!wasRead && (
          <Button compact onClick={onDismiss}>
            None of these
          </Button>
        )}
      </div>
    </Notice>
  );
}
