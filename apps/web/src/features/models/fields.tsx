/** The fields that several tabs share. */
import type { NeutralReading, Reduction, ScorerEntry } from "@stepmark/core";
import type { ReactElement } from "react";
import { Select, TextField } from "../../components/fields.tsx";
import { asOptions, namesOf } from "./tab-parts.tsx";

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

export function CountField({ value, onChange }: Controlled<string>): ReactElement {
  return (
    <TextField
      label="How many"
      type="number"
      min={1}
      required
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}
