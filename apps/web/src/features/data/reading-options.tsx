import {
  ADDED_FIELDS,
  formatNumber,
  MAPPED_FIELDS,
  type MappedField,
  type ReadOptions,
  type SplitMode,
} from "@stepmark/core";
import type { ReactElement } from "react";
import { Select, TextField } from "../../components/fields.tsx";
import { LabelOptions, type ReadingProps } from "./label-options.tsx";

const PARTS: Record<MappedField, string> = {
  problem: "Problem column",
  solution: "Solution column",
  thinking: "Thinking column",
  expectedAnswer: "Expected answer column",
  answer: "Model's answer column",
  isCorrect: "Is-correct column",
  id: "Id column",
  context: "Options or context column",
  images: "Pictures column",
  firstError: "First error column",
  ratings: "Ratings column",
};
const SPLITS: Record<SplitMode, string> = {
  auto: "Automatically",
  "blank-lines": "At blank lines",
  lines: "At line ends",
  markers: "At “Step n:” markers",
  reasoning: "Into thoughts: long reasoning",
  none: "Not at all: one step",
};

const ENCODINGS = {
  "": "Automatic",
  "utf-8": "UTF-8",
  gb18030: "Simplified Chinese (GBK)",
  big5: "Traditional Chinese (Big5)",
  shift_jis: "Japanese (Shift JIS)",
  "euc-jp": "Japanese (EUC-JP)",
  "euc-kr": "Korean (EUC-KR)",
  "windows-1250": "Central European (Windows-1250)",
  "windows-1251": "Cyrillic (Windows-1251)",
  "windows-1252": "Western (Windows-1252)",
  "windows-1253": "Greek (Windows-1253)",
  "windows-1254": "Turkish (Windows-1254)",
  "windows-1255": "Hebrew (Windows-1255)",
  "windows-1256": "Arabic (Windows-1256)",
  "windows-874": "Thai (Windows-874)",
  macintosh: "Western (Mac)",
};

/** It needs no preview, since a file may be unreadable until its encoding is named. */
export function EncodingField({ options, onChange }: Omit<ReadingProps, "preview">): ReactElement {
  const change = (encoding: string): ReadOptions => ({ ...options, encoding: encoding || undefined });
  return (
    <Select<string>
      label="Encoding"
      value={options.encoding ?? ""}
      options={ENCODINGS}
      onChange={(chosen) => onChange(change(chosen))}
    />
  );
}

/** Shows what was detected, until the user chooses otherwise. */
export function ReadingOptions({ preview, options, onChange }: ReadingProps): ReactElement {
  const { format, formats, container, columns, paths, fields, isTable, split, hasMessages, records } =
    preview;
  const stepCounts = records.map(({ stepCount }) => formatNumber(stepCount)).join(", ");
  const mapping = { ...fields, ...options.fields };
  const offered = [...columns, ...paths, ...Object.values(mapping).flatMap((column) => column ?? [])];
  const choices = {
    "": isTable ? "None" : "Not mapped",
    ...Object.fromEntries(offered.map((column) => [`=${column}`, column])),
  };
  const parts = (isTable ? MAPPED_FIELDS : ADDED_FIELDS).filter(
    (part) =>
      format !== "problems" || !["thinking", "answer", "isCorrect", "firstError", "ratings"].includes(part),
  );
  return (
    <div className="data-fields">
      <Select
        label="Read as"
        hint={options.format ? container : `Detected. ${container}`}
        value={options.format ?? format}
        options={Object.fromEntries(formats.map(({ name, title }) => [name, title]))}
        onChange={(chosen) =>
          onChange({ format: chosen, scorer: options.scorer, encoding: options.encoding })
        }
      />
      {!/^(?:Excel|Parquet)/.test(container) && <EncodingField {...{ options, onChange }} />}
      {(split || hasMessages) && (
        <Select
          label="Split into steps"
          hint={stepCounts && `Steps in the first records: ${stepCounts}`}
          value={options.split ?? split ?? "none"}
          options={hasMessages ? { ...SPLITS, none: "Not at all: a step for each message" } : SPLITS}
          onChange={(chosen) => onChange({ ...options, split: chosen })}
        />
      )}
      {preview.hasScores && (
        <TextField
          label="Scorer"
          name="scorer"
          hint="Name the model that gave these scores, to use them."
          maxLength={80}
          onChange={({ target }) => onChange({ ...options, scorer: target.value.trim() || undefined })}
        />
      )}
      {parts.map((part) => (
        <Select<string>
          key={part}
          label={PARTS[part]}
          value={mapping[part] ? `=${mapping[part]}` : ""}
          options={choices}
          onChange={(chosen) =>
            onChange({
              ...options,
              // Problems alone have no solution: naming its column makes the file a table.
              format: part === "solution" && format === "problems" ? undefined : options.format,
              fields: { ...options.fields, [part]: chosen.slice(1) || null },
            })
          }
        />
      ))}
      <LabelOptions {...{ preview, options, onChange }} />
    </div>
  );
}
