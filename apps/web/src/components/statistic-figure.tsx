import { plural, type Statistic } from "@stepmark/core";
import type { ReactElement, ReactNode } from "react";
import { Figure } from "./card.tsx";

interface StatisticProps {
  statistic: Statistic;
  format: (value: number) => string;
  /** What `n` counts, in the singular. */
  unit: string;
}

/** "76% to 85%, on 312 solutions", or why there is no figure. */
export function basisOf({ statistic, format, unit }: StatisticProps): string {
  if (statistic.value === null) return statistic.why;
  return `${format(statistic.low)} to ${format(statistic.high)}, on ${plural(statistic.n, unit)}`;
}

export function StatisticFigure({
  title,
  badge,
  children,
  ...props
}: StatisticProps & { title: string; badge?: ReactNode; children?: ReactNode }): ReactElement {
  const { value } = props.statistic;
  return (
    <Figure title={title} value={value === null ? "–" : props.format(value)} badge={badge}>
      {basisOf(props)}
      {children && <br />}
      {children}
    </Figure>
  );
}
