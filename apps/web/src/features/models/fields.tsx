/** The fields that several tabs share. */
import type { NeutralReading, Reduction, ScorerEntry } from "@stepmark/core";
import type { ReactElement } from "react";
import { Checkbox, Select, TextField } from "../../components/fields.tsx";
import { namesOf, type TabProps } from "./tab-props.ts";

interface Controlled<T> {
  value: T;
  onChange: (value: T) => void;
}

const REDUCTIONS: Record<Reduction, string> = {
  product: "Product of steps",
  min: "Lowest step",
  last: "Last step",
};
const NEUTRALS: Record<NeutralReading, string> = { positive: "Positive", negative: "Negative" };

function asOptions(values: string[]): Record<string, string> {
  return Object.fromEntries(values.map((value) => [value, value]));
}

export function ScorerField({
  scorers,
  ...rest
}: Controlled<string> & { scorers: ScorerEntry[] }): ReactElement {
  return <Select label="Scorer" options={asOptions(namesOf(scorers))} {...rest} />;
}

export function ReductionField(props: Controlled<Reduction>): ReactElement {
  return <Select label="PRM score" options={REDUCTIONS} {...props} />;
}

export function NeutralField(props: Controlled<NeutralReading>): ReactElement {
  return <Select label="Neutral counts as" options={NEUTRALS} {...props} />;
}

export function BreakdownField({
  keys = [],
  value,
  onChange,
}: Controlled<string | undefined> & { keys: string[] | undefined }): ReactElement {
  return (
    <Select
      label="Break down by"
      value={value ?? ""}
      options={{ "": "Nothing", ...asOptions(value ? [...keys, value] : keys) }}
      onChange={(key) => onChange(key || undefined)}
    />
  );
}

export function ScoredOnlyField({ value, onChange }: Controlled<boolean>): ReactElement {
  return <Checkbox label="Leave out solutions without a prediction" checked={value} onChange={onChange} />;
}

/** Nothing in a project that holds no problem out. */
export function EveryProblemField({
  summary,
  value,
  onChange,
}: Controlled<boolean> & Pick<TabProps, "summary">): ReactElement | null {
  if (!summary?.heldOut.problems) return null;
  return (
    <Checkbox label="Use every problem, not only the held-out ones" checked={value} onChange={onChange} />
  );
}

/** It reports a value on Enter or on leaving, since each value starts a report. */
export function ThresholdField({ value, onChange }: Controlled<number>): ReactElement {
  const take = (input: HTMLInputElement): void => {
    if (input.checkValidity()) onChange(input.valueAsNumber);
  };
  return (
    <TextField
      label="Threshold"
      {...{ type: "number", min: 0, max: 1, step: 0.01, required: true, defaultValue: value }}
      onBlur={(event) => take(event.target)}
      onKeyDown={(event) => event.key === "Enter" && take(event.currentTarget)}
    />
  );
}

export function CountField({ value, onChange }: Controlled<string>): ReactElement {
  return (
    <TextField
      label="How many"
      name="count"
      type="number"
      min={1}
      required
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
