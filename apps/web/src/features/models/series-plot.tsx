import { areaY, dot, line, type Markish, type PlotOptions, pointer, tip } from "@observablehq/plot";
import { formatAccuracy } from "@stepmark/core";
import { type ReactElement, useMemo } from "react";
import { Plot } from "../../components/plot.tsx";

export interface Series {
  name: string;
  colour: string;
  /** Tells the lines apart without colour. */
  dashes?: string;
  points: { x: number; value: number; low: number; high: number }[];
}

interface SeriesPlotProps {
  label: string;
  series: Series[];
  x: NonNullable<PlotOptions["x"]>;
  y: NonNullable<PlotOptions["y"]>;
  /** The series whose intervals are shaded. */
  shaded: string;
  dots?: boolean;
  guide?: Markish;
  height?: number;
}

/** A line chart of proportions, with a legend. */
export function SeriesPlot({
  label,
  series,
  x,
  y,
  shaded,
  dots,
  guide,
  height = 260,
}: SeriesPlotProps): ReactElement {
  const options = useMemo((): PlotOptions => {
    const at = { x: "x", y: "value" };
    const all = series.flatMap(({ name, points }) => points.map((point) => ({ ...point, name })));
    const title = ({ name, x, value, low, high }: (typeof all)[number]): string =>
      `${name} at ${Number(x.toFixed(2))}: ${formatAccuracy(value)}\n${formatAccuracy(low)} to ${formatAccuracy(high)}`;
    return {
      height,
      marginLeft: 44,
      marginTop: 28,
      marginBottom: 38,
      x: { labelAnchor: "center", labelArrow: "none", ...x },
      y: { grid: true, nice: true, ticks: 5, labelArrow: "none", tickFormat: ".0%", ...y },
      marks: [
        guide,
        series.map(({ name, points, colour, dashes }) => [
          name === shaded
            ? areaY(points, { x: "x", y1: "low", y2: "high", fill: colour, fillOpacity: 0.12 })
            : null,
          line(points, { ...at, stroke: colour, strokeWidth: 2, strokeDasharray: dashes }),
          dots ? dot(points, { ...at, fill: colour, r: 3 }) : null,
        ]),
        tip(all, pointer({ ...at, title })),
      ],
    };
  }, [series, x, y, shaded, dots, guide, height]);
  return (
    <div>
      <div className="plot-swatches" aria-hidden>
        {series.map(({ name, colour, dashes }) => (
          <span key={name} className="plot-swatch">
            <svg width="30" height="8" aria-hidden>
              <path
                d="M1 4H29"
                stroke={colour}
                strokeWidth="2"
                strokeLinecap="round"
                strokeDasharray={dashes}
              />
            </svg>
            {name}
          </span>
        ))}
        <span className="muted">Shaded: 95% interval{series.length > 1 && ` of ${shaded}`}</span>
      </div>
      <Plot label={label} options={options} />
    </div>
  );
}
