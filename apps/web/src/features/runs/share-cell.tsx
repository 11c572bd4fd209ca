import { formatPercent, type Statistic } from "@stepmark/core";
import type { ReactElement } from "react";
import { basisOf } from "../../components/statistic-figure.tsx";

/** A share of solutions with its interval, for a table. */
export function ShareCell({ statistic }: { statistic: Statistic }): ReactElement {
  return (
    <>
      {statistic.value !== null && `${formatPercent(statistic.value)} `}
      <span className="cell-note">{basisOf({ statistic, format: formatPercent, unit: "solution" })}</span>
    </>
  );
}
