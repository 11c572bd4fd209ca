import type { ExportOptions } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Select, TextField } from "../../components/fields.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";

/** The filters and the split that are chosen from a list. The typed ones are read from the form. */
export interface Chosen {
  /** A labeler, or nothing for everyone. */
  annotator: string;
  side: "" | "train" | "test" | "both";
}

const SIDES = { "": "No split", train: "The train side", test: "The test side" };
const NUMBERS = { pattern: " *-?\\d+( *, *-?\\d+)* *", title: "Whole numbers, with commas between them" };

export function readSelection(
  { annotator, side }: Chosen,
  value: (name: string) => string,
): Partial<ExportOptions> {
  const numbers = (name: string): number[] | undefined => value(name).match(/-?\d+/g)?.map(Number);
  return {
    generation: numbers("generation"),
    annotator: annotator ? [annotator] : undefined,
    from: value("from") || undefined,
    to: value("to") || undefined,
    guidelinesVersion: numbers("guidelinesVersion"),
    ...(side && {
      ...(side === "both" ? { split: true } : { side }),
      testShare: Number(value("testPercent")) / 100,
      seed: Number(value("seed")),
    }),
  };
}

export function ExportSelection({
  dataset,
  chosen,
  onChange,
}: {
  /** Only a dataset holds both sides. */
  dataset: boolean;
  chosen: Chosen;
  onChange: (chosen: Chosen) => void;
}): ReactElement {
  const people = useApi("GET /projects/{name}/people", { name: useProjectName() }).data ?? [];
  const [inUse, setInUse] = useState(false);
  const [firstDay, setFirstDay] = useState("");
  return (
    <details
      onChange={({ currentTarget }) => {
        const fields = currentTarget.querySelectorAll<HTMLInputElement>("select, input:not([type=number])");
        setInUse([...fields].some((field) => field.value !== ""));
      }}
    >
      <summary>Filters and train/test split{inUse && <strong> (in use)</strong>}</summary>
      <div className="data-fields">
        <TextField
          label="Generations"
          name="generation"
          placeholder="All"
          hint="Such as 2, or 1, 3."
          {...NUMBERS}
        />
        <Select<string>
          label="Annotator"
          value={chosen.annotator}
          options={{
            "": "Everyone",
            ...Object.fromEntries(people.map(({ name, labeler }) => [labeler, name])),
          }}
          onChange={(annotator) => onChange({ ...chosen, annotator })}
        />
        <TextField label="Guidelines versions" name="guidelinesVersion" placeholder="All" {...NUMBERS} />
        <TextField
          label="First day"
          name="from"
          type="date"
          hint="Days are in UTC."
          onChange={({ target }) => setFirstDay(target.value)}
        />
        <TextField label="Last day" name="to" type="date" min={firstDay} />
        <Select<string>
          label="Split by problem"
          hint="Export each side with the same share and seed, and no problem is on both."
          value={chosen.side}
          options={dataset ? { ...SIDES, both: "Both sides" } : SIDES}
          onChange={(side) => onChange({ ...chosen, side: side as Chosen["side"] })}
        />
        {/* Hidden and not removed, so that they keep their values while there is no split. */}
        <fieldset hidden={!chosen.side} disabled={!chosen.side}>
          <TextField
            label="Test share (%)"
            name="testPercent"
            type="number"
            required
            min={0.1}
            max={99.9}
            step={0.1}
            defaultValue={10}
          />
          <TextField label="Seed" name="seed" type="number" required step={1} defaultValue={0} />
        </fieldset>
      </div>
    </details>
  );
}
