import { formatNumber, type StateCounts } from "@stepmark/core";
import type { ReactElement } from "react";
import { Meter } from "./meter.tsx";

/** How many solutions are meant to be labelled: all but the pool, gold and withdrawn ones. */
export function workload({ done, review, disputed, held, queued }: StateCounts): number {
  return done + review + disputed + held + queued;
}

export function ProgressMeter({ states }: { states: StateCounts }): ReactElement {
  const total = Math.max(1, workload(states));
  return (
    <Meter
      label={`${formatNumber(states.done)} of ${formatNumber(workload(states))} done`}
      parts={[
        { share: states.done / total, tone: "good" },
        { share: (states.review + states.disputed) / total, tone: "warn" },
        { share: states.held / total, tone: "bad" },
      ]}
    />
  );
}
