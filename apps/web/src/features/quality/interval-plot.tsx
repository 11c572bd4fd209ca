import "./quality.css";
import { formatPercent, formatStatistic, type Statistic } from "@stepmark/core";
import type { ReactElement } from "react";
import type { Tone } from "../../components/badge.tsx";

/** A share and its interval on a scale from 0 to 100%, with a mark to judge it by. */
export function IntervalPlot({
  statistic,
  mark,
  tone,
}: {
  statistic: Statistic;
  mark: number;
  tone: Tone;
}): ReactElement {
  if (statistic.value === null) return <span className="muted small">No gold yet</span>;
  const at = (share: number): string => `${share * 100}%`;
  const label = formatStatistic(statistic, formatPercent, "gold question");
  return (
    <div className={`interval tone-${tone}`} role="img" aria-label={label} title={label}>
      <span
        className="interval-range"
        style={{ left: at(statistic.low), width: at(statistic.high - statistic.low) }}
      />
      <span className="interval-mark" style={{ left: at(mark) }} />
      <span className="interval-value" style={{ left: at(statistic.value) }} />
    </div>
  );
}
