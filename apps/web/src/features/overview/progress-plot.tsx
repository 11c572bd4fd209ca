import { gridY, lineY, type PlotOptions, rectY, ruleY } from "@observablehq/plot";
import { DAY_MS, formatNumber, plural, type Trends } from "@stepmark/core";
import { type ReactElement, useMemo } from "react";
import { Plot } from "../../components/plot.tsx";
import { SolutionsLink, useSolutionsHref } from "../../components/solutions-link.tsx";
import { formatMoment } from "../../lib/time.ts";
import { COUNT_AXIS } from "./count-axis.ts";

export function ProgressPlot({ trends: { periods, doneOnImport } }: { trends: Trends }): ReactElement {
  const hrefOf = useSolutionsHref();
  const [start = 0, end = 0] = [periods[0]?.from, periods.at(-1)?.before];
  const options = useMemo((): PlotOptions => {
    let total = doneOnImport;
    const rows = periods.map((period) => {
      total += period.done;
      return { ...period, total };
    });
    const ticks = new Intl.DateTimeFormat(
      "en-GB",
      end - start > 3 * DAY_MS
        ? { day: "numeric", month: "short" }
        : { weekday: "short", hour: "2-digit", minute: "2-digit" },
    );
    return {
      height: 200,
      marginLeft: 56,
      x: { type: "time", label: null, ticks: 5, tickFormat: (at: Date) => ticks.format(at) },
      y: COUNT_AXIS,
      marks: [
        gridY({ ticks: 4 }),
        rectY(rows, {
          x1: "from",
          x2: "before",
          y: "total",
          fill: "var(--accent)",
          fillOpacity: 0.16,
          title: ({ from, done, total }) =>
            `From ${formatMoment(from)}: ${formatNumber(done)} finished, ${formatNumber(total)} in all`,
          href: ({ from, before, done }) =>
            done > 0 ? hrefOf({ doneFrom: from, doneBefore: before }) : null,
        }),
        lineY([...rows, { from: end, total }], {
          x: "from",
          y: "total",
          curve: "step-after",
          stroke: "var(--accent)",
          strokeWidth: 2,
        }),
        ruleY([0]),
      ],
    };
  }, [periods, doneOnImport, start, end, hrefOf]);

  const imported = doneOnImport > 0 && ` ${plural(doneOnImport, "solution")} came with labels.`;
  if (periods.length === 0) return <p className="muted">Nothing has been finished here yet.{imported}</p>;
  const finished = plural(
    periods.reduce((sum, { done }) => sum + done, 0),
    "solution",
  );
  return (
    <>
      <Plot
        label={`${finished} finished between ${formatMoment(start)} and ${formatMoment(end)}`}
        options={options}
      />
      <p className="muted small">
        <SolutionsLink filter={{ doneFrom: start }}>{finished}</SolutionsLink> finished since{" "}
        {formatMoment(start)}.{imported}
      </p>
    </>
  );
}
