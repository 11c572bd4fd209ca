import { formatAccuracy } from "@stepmark/core";
import type { ReactElement } from "react";

interface EstimateProps {
  of: { value: number; low: number; high: number } | { value: null; why: string };
  format?: (value: number) => string;
}

/** A figure with its interval, for a cell of a table. */
export function Estimate({ of, format = formatAccuracy }: EstimateProps): ReactElement {
  if (of.value === null) {
    return (
      <span title={of.why}>
        –<span className="visually-hidden">{of.why}</span>
      </span>
    );
  }
  return (
    <>
      {format(of.value)}{" "}
      <span className="cell-note">
        {format(of.low)} to {format(of.high)}
      </span>
    </>
  );
}
