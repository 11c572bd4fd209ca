import { formatDuration, plural, type StateCounts, type Trends } from "@stepmark/core";
import type { ReactElement } from "react";
import { Figure } from "../../components/card.tsx";
import { SolutionsLink } from "../../components/solutions-link.tsx";

/** A duration rounded to one unit, since the estimate is no more precise than that. */
function roughly(ms: number): string {
  const minutes = Math.max(1, Math.round(ms / 60_000));
  if (minutes < 120) return plural(minutes, "minute");
  return minutes < 48 * 60
    ? plural(Math.round(minutes / 60), "hour")
    : plural(Math.round(minutes / 1440), "day");
}

export function TimeLeft({
  timeLeft,
  states,
}: {
  timeLeft: Trends["timeLeft"] | undefined;
  states: StateCounts;
}): ReactElement {
  if (states.queued + states.disputed === 0 && states.review + states.held > 0) {
    return (
      <Figure title="Time left" value="–">
        All is labelled. {plural(states.review + states.held, "solution waits", "solutions wait")} for a
        decision.
      </Figure>
    );
  }
  if (!timeLeft) return <Figure title="Time left" value="–" />;
  const { estimate, remaining, overMs, activeMs } = timeLeft;
  if (estimate.value === null) {
    return (
      <Figure title="Time left" value="–">
        {estimate.why}
      </Figure>
    );
  }
  const [low, high] = [roughly(estimate.low), roughly(estimate.high)];
  return (
    <Figure title="Time left" value={roughly(estimate.value)}>
      {low === high ? "For" : `${low} to ${high} for`} {plural(remaining, "solution")}, at the pace of{" "}
      <SolutionsLink filter={{ doneFrom: Math.floor(Date.now() - overMs) }}>
        {plural(estimate.n, "solution")}
      </SolutionsLink>{" "}
      in the last {roughly(overMs)}.{!!activeMs && ` That is ${formatDuration(activeMs)} of work.`}
    </Figure>
  );
}
