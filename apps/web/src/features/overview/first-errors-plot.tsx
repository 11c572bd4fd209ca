import { barY, gridY, type PlotOptions, ruleY } from "@observablehq/plot";
import { formatNumber, NO_ERROR, plural, type SolutionFilter, type Trends } from "@stepmark/core";
import { type ReactElement, useMemo } from "react";
import { Plot } from "../../components/plot.tsx";
import { SolutionsLink, useSolutionsHref } from "../../components/solutions-link.tsx";
import { COUNT_AXIS } from "./count-axis.ts";

/** The last bar also takes all the later steps. */
const MOST_BARS = 20;

interface Bar {
  step: string;
  solutions: number;
  filter: SolutionFilter;
}

function barsOf(firstErrors: Trends["firstErrors"]): Bar[] {
  const steps = (firstErrors.at(-1)?.firstError ?? NO_ERROR) + 1;
  return Array.from({ length: Math.min(steps, MOST_BARS) }, (_, index) => {
    const open = index === MOST_BARS - 1 && steps > MOST_BARS;
    const within = firstErrors.filter(({ firstError }) =>
      open ? firstError >= index : firstError === index,
    );
    return {
      step: `${index + 1}${open ? "+" : ""}`,
      solutions: within.reduce((sum, { solutions }) => sum + solutions, 0),
      filter: open ? { firstErrorFrom: index } : { firstError: index },
    };
  });
}

export function FirstErrorsPlot({ firstErrors }: Pick<Trends, "firstErrors">): ReactElement {
  const hrefOf = useSolutionsHref();
  const bars = useMemo(() => barsOf(firstErrors), [firstErrors]);
  const options = useMemo(
    (): PlotOptions => ({
      height: 200,
      marginLeft: 52,
      marginBottom: 38,
      x: { type: "band", label: "Step", domain: bars.map(({ step }) => step), tickSize: 0 },
      y: COUNT_AXIS,
      marks: [
        gridY({ ticks: 4 }),
        barY(bars, {
          x: "step",
          y: "solutions",
          fill: "var(--accent)",
          title: ({ step, solutions }) => `Step ${step}: ${plural(solutions, "solution")}`,
          href: ({ filter }) => hrefOf(filter),
        }),
        ruleY([0]),
      ],
    }),
    [bars, hrefOf],
  );
  if (firstErrors.length === 0) return <p className="muted">No solution has a verdict yet.</p>;
  const found = bars.filter(({ solutions }) => solutions > 0);
  const flawed = found.reduce((sum, { solutions }) => sum + solutions, 0);
  const sound = firstErrors.find(({ firstError }) => firstError === NO_ERROR)?.solutions ?? 0;
  return (
    <>
      {flawed > 0 && (
        <Plot
          label={`First errors: ${found.map(({ step, solutions }) => `${formatNumber(solutions)} in step ${step}`).join(", ")}`}
          options={options}
        />
      )}
      <p className="muted small">
        By consensus,{" "}
        <SolutionsLink filter={{ firstErrorFrom: 0 }}>
          {plural(flawed, "solution")} with an error
        </SolutionsLink>{" "}
        and <SolutionsLink filter={{ firstError: NO_ERROR }}>{formatNumber(sound)} with none</SolutionsLink>.
      </p>
    </>
  );
}
