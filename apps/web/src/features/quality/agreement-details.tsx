import {
  formatCoefficient,
  formatNumber,
  linkAndTagMeasures,
  type QualityReport,
  RATINGS,
  type Statistic,
} from "@stepmark/core";
import type { ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { RATING_NAMES } from "../../components/editor/rating-names.ts";
import { basisOf } from "../../components/statistic-figure.tsx";
import { type Column, Table } from "../../components/table.tsx";

interface Measure {
  name: string;
  statistic: Statistic;
  unit?: string;
}

/** The rows and columns of the confusion matrix. */
const TITLES = RATINGS.map((rating) => RATING_NAMES[rating]);

function MeasuresTable({
  label,
  first,
  rows,
}: {
  label: string;
  first: string;
  rows: Measure[];
}): ReactElement {
  const columns: Column<Measure>[] = [
    { title: first, cell: (row) => row.name },
    {
      title: "Value",
      fit: "end",
      cell: ({ statistic }) => (
        <strong>{statistic.value === null ? "–" : formatCoefficient(statistic.value)}</strong>
      ),
    },
    {
      title: "95% interval",
      cell: ({ statistic, unit = "step" }) => (
        <span className="muted small">{basisOf({ statistic, unit, format: formatCoefficient })}</span>
      ),
    },
  ];
  return <Table label={label} rows={rows} rowKey={(row) => row.name} columns={columns} />;
}

export function AgreementDetails({ agreement }: { agreement: QualityReport["agreement"] }): ReactElement {
  const measures: Measure[] = [
    { name: "Alpha, negative against the rest", statistic: agreement.alphaNegative },
    { name: "Alpha, nominal", statistic: agreement.alphaNominal },
    { name: "Alpha, ordinal", statistic: agreement.alphaOrdinal },
    { name: "Gwet's AC1", statistic: agreement.ac1 },
    ...agreement.rubric.map(({ dimension, alpha }) => ({
      name: `Alpha, rubric: ${dimension}`,
      statistic: alpha,
    })),
    ...(agreement.outcome
      ? [{ name: "Alpha, outcome", statistic: agreement.outcome, unit: "solution" }]
      : []),
    ...linkAndTagMeasures(agreement),
  ];
  return (
    <>
      <div className="columns wide">
        <Card title="Agreement on steps">
          <MeasuresTable label="Agreement on steps" first="Measure" rows={measures} />
          <p className="muted small">
            1 is perfect and 0 is chance. Alpha falls when nearly every step is positive; AC1 does not.
          </p>
        </Card>
        <Card title="Where ratings differ">
          <Table
            label="Confusion matrix"
            rows={[...agreement.confusion.entries()]}
            rowKey={([row]) => row}
            columns={[
              { title: "One said", cell: ([row]) => TITLES[row] },
              ...TITLES.map((title, column) => ({
                title,
                fit: "end" as const,
                cell: ([row, counts]: [number, number[]]) =>
                  row === column ? (
                    <span className="muted">{formatNumber(counts[column] ?? 0)}</span>
                  ) : (
                    <strong>{formatNumber(counts[column] ?? 0)}</strong>
                  ),
              })),
            ]}
          />
          <p className="muted small">
            The columns are what another said of the same step. Each pair counts once in each direction.
          </p>
        </Card>
      </div>
      {agreement.pairs.length > 0 && (
        <Card title="Cohen's kappa, for pairs who share 10 solutions or more">
          <MeasuresTable
            label="Pairs"
            first="Pair"
            rows={agreement.pairs.map(({ names, kappa }) => ({
              name: names.join(" and "),
              statistic: kappa,
            }))}
          />
        </Card>
      )}
    </>
  );
}
