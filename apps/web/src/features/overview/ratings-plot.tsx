import { barX, type PlotOptions, ruleX, text } from "@observablehq/plot";
import {
  formatNumber,
  formatPercent,
  plural,
  type Rating,
  type SolutionFilter,
  type Trends,
} from "@stepmark/core";
import { type ReactElement, useMemo } from "react";
import { RATING_NAMES } from "../../components/editor/rating-names.ts";
import { Plot } from "../../components/plot.tsx";
import { SolutionsLink, useSolutionsHref } from "../../components/solutions-link.tsx";

export function RatingsPlot({ ratings }: Pick<Trends, "ratings">): ReactElement {
  const hrefOf = useSolutionsHref();
  const total = ratings.reduce((sum, { steps }) => sum + steps, 0);
  const rows = useMemo(
    () =>
      ratings.map(({ rating, steps }) => ({
        name: RATING_NAMES[rating as Rating],
        steps,
        filter: { kind: "work", standing: "counted", rating: rating as Rating } satisfies SolutionFilter,
      })),
    [ratings],
  );
  const options = useMemo(
    (): PlotOptions => ({
      height: 200,
      marginLeft: 64,
      marginRight: 48,
      x: { axis: null },
      y: { label: null, domain: rows.map(({ name }) => name), tickSize: 0, padding: 0.35 },
      color: { type: "identity" },
      marks: [
        barX(rows, {
          x: "steps",
          y: "name",
          fill: ({ name }) => `var(--${name.toLowerCase()})`,
          href: ({ filter }) => hrefOf(filter),
        }),
        text(rows, {
          x: "steps",
          y: "name",
          text: ({ steps }) => formatPercent(steps / total),
          textAnchor: "start",
          dx: 6,
        }),
        ruleX([0]),
      ],
    }),
    [rows, total, hrefOf],
  );
  if (total === 0) return <p className="muted">No step has been rated yet.</p>;
  return (
    <>
      <Plot
        label={rows.map(({ name, steps }) => `${name}: ${formatPercent(steps / total)}`).join(", ")}
        options={options}
      />
      <p className="muted small">
        Of {plural(total, "rating")}
        {rows.map(({ name, steps, filter }, index) => (
          <span key={name}>
            {index === 0 ? ": " : ", "}
            <SolutionsLink filter={filter}>
              {formatNumber(steps)} {name.toLowerCase()}
            </SolutionsLink>
          </span>
        ))}
        .
      </p>
    </>
  );
}
