import type { ImportPreview, MappedField, ReadOptions, SplitMode } from "@stepmark/core";
import type { ReactElement } from "react";
import { Select, TextField } from "../../components/fields.tsx";

const PARTS: Record<MappedField, string> = {
  problem: "Problem column",
  solution: "Solution column",
  expectedAnswer: "Expected answer column",
  answer: "Model's answer column",
  isCorrect: "Is-correct column",
  id: "Id column",
};
const SPLITS: Record<SplitMode, string> = {
  auto: "Automatically",
  "blank-lines": "At blank lines",
  lines: "At line ends",
  markers: "At “Step n:” markers",
  none: "Not at all: one step",
};

interface ReadingOptionsProps {
  /** The newest preview that could be made, which may be for earlier options. */
  preview: ImportPreview;
  options: ReadOptions;
  onChange: (options: ReadOptions) => void;
}

/** Shows what was detected, until the user chooses otherwise. */
export function ReadingOptions({ preview, options, onChange }: ReadingOptionsProps): ReactElement {
  const { format, formats, container, columns, fields, split } = preview;
  const choices = { "": "None", ...Object.fromEntries(columns.map((column) => [`=${column}`, column])) };
  const parts = (Object.keys(PARTS) as MappedField[]).filter(
    (part) => format !== "problems" || (part !== "answer" && part !== "isCorrect"),
  );
  const mapping = { ...fields, ...options.fields };
  return (
    <div className="data-fields">
      <Select
        label="Read as"
        hint={options.format ? container : `Detected. ${container}`}
        value={options.format ?? format}
        options={Object.fromEntries(formats.map(({ name, title }) => [name, title]))}
        onChange={(chosen) => onChange({ format: chosen, scorer: options.scorer })}
      />
      {split && (
        <Select
          label="Split into steps"
          value={options.split ?? split}
          options={SPLITS}
          onChange={(chosen) => onChange({ ...options, split: chosen })}
        />
      )}
      {preview.hasScores && (
        <TextField
          label="Scorer"
          hint="Name the model that gave these scores, to use them."
          maxLength={80}
          onChange={({ target }) => onChange({ ...options, scorer: target.value.trim() || undefined })}
        />
      )}
      {fields &&
        parts.map((part) => (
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
    </div>
  );
}
