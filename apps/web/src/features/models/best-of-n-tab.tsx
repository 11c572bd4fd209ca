import {
  type BestOfNReport,
  CURVE_NAMES,
  CURVES,
  type Curve,
  type Curves,
  capitalised,
  describeBestOfN,
  formatNumber,
  NEUTRAL_READINGS,
  REDUCTIONS,
} from "@stepmark/core";
import { type ReactElement, useMemo } from "react";
import { Card } from "../../components/card.tsx";
import { Freshness, followReport } from "../../components/freshness.tsx";
import { Empty } from "../../components/states.tsx";
import { type Column, Table } from "../../components/table.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { Estimate } from "./estimate.tsx";
import { BreakdownField, EveryProblemField, NeutralField, ReductionField, ScorerField } from "./fields.tsx";
import { LoadedReport } from "./loaded-report.tsx";
import { type Series, SeriesPlot } from "./series-plot.tsx";
import { namesOf, type TabProps } from "./tab-props.ts";
import { useChoice, useSearchParam, useToggle } from "./use-search-param.ts";

const LOOKS: Record<Curve, Pick<Series, "colour" | "dashes">> = {
  prm: { colour: "var(--accent)" },
  orm: { colour: "var(--negative)", dashes: "9 5" },
  majority: { colour: "var(--neutral)", dashes: "3 5" },
  weighted: { colour: "var(--positive)", dashes: "10 5 1 5" },
  oracle: { colour: "var(--text-muted)", dashes: "0.5 4" },
};
const Y = { label: "Problems solved" };

export function BestOfNTab({ scorers, summary }: TabProps): ReactElement {
  const name = useProjectName();
  const [scorer, setScorer] = useChoice("scorer", namesOf(scorers));
  const [reduce, setReduce] = useChoice("reduce", REDUCTIONS);
  const [neutral, setNeutral] = useChoice("neutral", NEUTRAL_READINGS);
  const [all, setAll] = useToggle("all");
  const [by, setBy] = useSearchParam("by");
  const query = { scorer, reduce, neutral, all, by };
  const report = useApi("GET /projects/{name}/evaluations/best-of-n", { name, query }, followReport);

  return (
    <>
      <Card title="Options" actions={<Freshness report={report.data} />}>
        <div className="columns model-options">
          <ScorerField scorers={scorers} value={scorer} onChange={setScorer} />
          <ReductionField value={reduce} onChange={setReduce} />
          <NeutralField value={neutral} onChange={setNeutral} />
          <BreakdownField keys={report.data?.value?.keys} value={by} onChange={setBy} />
        </div>
        <EveryProblemField summary={summary} value={all} onChange={setAll} />
      </Card>
      <LoadedReport query={report}>{(value) => <Results report={value} by={by ?? ""} />}</LoadedReport>
    </>
  );
}

/** A column for each curve. `place` gives a row's curves and its point on them. */
function curveColumns<Row>(curves: Curves, place: (row: Row) => [Curves, number]): Column<Row>[] {
  return CURVES.filter((curve) => curves[curve]).map((curve) => ({
    title: CURVE_NAMES[curve],
    fit: "end",
    cell: (row) => {
      const [own, index] = place(row);
      const point = own[curve]?.at(index);
      return point ? <Estimate of={{ ...point, value: point.accuracy }} /> : "–";
    },
  }));
}

function Results({ report, by }: { report: BestOfNReport; by: string }): ReactElement {
  const { curves, breakdown } = report;
  const { series, ns, x } = useMemo(() => {
    const ns = (curves.oracle ?? []).map(({ n }) => n);
    const series = CURVES.filter((curve) => curves[curve]).map((curve) => ({
      name: CURVE_NAMES[curve],
      ...LOOKS[curve === "orm" && !curves.prm ? "prm" : curve],
      points: (curves[curve] ?? []).map((point) => ({ ...point, x: point.n, value: point.accuracy })),
    }));
    return {
      ns,
      series,
      x: { type: "log", ticks: ns, tickFormat: formatNumber, label: "N, samples to choose among" } as const,
    };
  }, [curves]);
  const basis = describeBestOfN(report).join(" ");
  if (report.problems === 0) {
    return (
      <Card title="Best-of-N">
        <Empty title={`No ${report.scope === "held-out" ? "held-out " : ""}problem can be evaluated`}>
          Best-of-N needs samples that this scorer has scored, with <code>is_correct</code> or an expected
          answer.
        </Empty>
      </Card>
    );
  }
  return (
    <>
      <Card title="Best-of-N">
        <p>{basis}</p>
        {ns.length > 1 && (
          <SeriesPlot
            label="The share of problems solved against N. The table below has the figures."
            {...{ series, x }}
            y={Y}
            shaded={series[0]?.name ?? ""}
            height={320}
            dots
          />
        )}
        <Table
          label="Problems solved"
          rows={ns}
          rowKey={(n) => n}
          columns={[
            { title: "N", cell: formatNumber },
            ...curveColumns<number>(curves, (n) => [curves, ns.indexOf(n)]),
          ]}
        />
      </Card>
      {breakdown.length > 0 && (
        <Card title={`By ${by}, at N = ${ns.at(-1)}`}>
          <Table
            label="Breakdown"
            rows={breakdown}
            rowKey={(row) => JSON.stringify(row.group)}
            columns={[
              { title: capitalised(by), cell: (row) => row.group ?? "Not given" },
              { title: "Problems", fit: "end", cell: (row) => formatNumber(row.problems) },
              ...curveColumns<(typeof breakdown)[number]>(curves, (row) => [row.curves, -1]),
            ]}
          />
        </Card>
      )}
    </>
  );
}
