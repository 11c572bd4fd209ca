import {
  type FirstErrorOptions,
  type FirstErrorReport,
  formatAccuracy,
  formatCoefficient,
  formatNumber,
  NEUTRAL_READINGS,
  plural,
} from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { Freshness, followReport } from "../../components/freshness.tsx";
import { Empty } from "../../components/states.tsx";
import { basisOf } from "../../components/statistic-figure.tsx";
import { Table } from "../../components/table.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { DisputedSolutions } from "./disputed-solutions.tsx";
import { Estimate } from "./estimate.tsx";
import { EveryProblemField, NeutralField, ScoredOnlyField, ScorerField, ThresholdField } from "./fields.tsx";
import { LoadedReport } from "./loaded-report.tsx";
import { NoScorers } from "./no-scorers.tsx";
import { ScorerPlots } from "./scorer-plots.tsx";
import { namesOf, type TabProps } from "./tab-props.ts";
import { useChoice, useThreshold, useToggle } from "./use-search-param.ts";

const NO_PREDICTIONS = { value: null, why: "It has scored no step of these solutions." };

export function FirstErrorTab({ scorers, summary }: TabProps): ReactElement {
  const name = useProjectName();
  const [scorer, setScorer] = useChoice("scorer", namesOf(scorers));
  const [neutral, setNeutral] = useChoice("neutral", NEUTRAL_READINGS);
  const [all, setAll] = useToggle("all");
  const [scoredOnly, setScoredOnly] = useToggle("scoredOnly");
  const [threshold, setThreshold] = useThreshold();
  const query = { threshold, neutral, all, scoredOnly };
  const report = useApi("GET /projects/{name}/evaluations/first-error", { name, query }, followReport);
  const scope = <EveryProblemField summary={summary} value={all} onChange={setAll} />;
  return (
    <>
      {scorers.length === 0 ? (
        <>
          <NoScorers />
          {scope}
        </>
      ) : (
        <Card title="Options" actions={<Freshness report={report.data} />}>
          <div className="columns model-options">
            <ScorerField scorers={scorers} value={scorer} onChange={setScorer} />
            <ThresholdField value={threshold} onChange={setThreshold} />
            <NeutralField value={neutral} onChange={setNeutral} />
          </div>
          <ScoredOnlyField value={scoredOnly} onChange={setScoredOnly} />
          {scope}
        </Card>
      )}
      <LoadedReport query={report}>
        {(value) => (
          <Results report={value} chosen={scorer} options={query} version={report.data?.computedAt} />
        )}
      </LoadedReport>
    </>
  );
}

interface ResultsProps {
  report: FirstErrorReport;
  chosen: string | undefined;
  options: FirstErrorOptions;
  /** When the report was worked out. */
  version: number | null | undefined;
}

function Results({ report, chosen, options, version }: ResultsProps): ReactElement | null {
  const { labelled, scorers, flawedRightAnswers: flawed } = report;
  const heldOut = report.scope === "held-out";
  const evaluation = scorers.find(({ scorer }) => scorer === chosen);
  // With no scorers, the tab's empty state already says what to do.
  if (labelled === 0 && !chosen) return null;
  if (labelled === 0) {
    return (
      <Card title="First error">
        <Empty title={heldOut ? "No held-out solution is labelled yet" : "No solution is labelled yet"}>
          Scorers are measured against people's verdicts.{" "}
          {heldOut
            ? "Queue a sample on the Held out tab, or use every problem."
            : "Select and label some, or import labels."}
        </Empty>
      </Card>
    );
  }
  return (
    <>
      {scorers.length > 0 && (
        <Card title="Scorers against people">
          <p>
            On {plural(labelled, "labelled solution")}
            {heldOut && " of held-out problems"}. A prediction is the first step scored under{" "}
            {options.threshold}, and is right only if it is people's first error.
            {!options.scoredOnly &&
              scorers.some(({ missing }) => missing > 0) &&
              " A missing one counts as wrong."}
          </p>
          <Table
            label="Scorers against people"
            rows={scorers}
            rowKey={(row) => row.scorer}
            columns={[
              {
                title: "Scorer",
                cell: ({ scorer }) => (
                  <Link to="." search={(old: object) => ({ ...old, scorer })} replace resetScroll={false}>
                    {scorer === chosen ? <strong>{scorer}</strong> : scorer}
                  </Link>
                ),
              },
              { title: "Predictions", fit: "end", cell: (row) => formatNumber(row.predicted) },
              {
                title: "Error accuracy",
                fit: "end",
                cell: (row) => <Estimate of={row.predicted > 0 ? row.errorAccuracy : NO_PREDICTIONS} />,
              },
              {
                title: "Correct accuracy",
                fit: "end",
                cell: (row) => <Estimate of={row.predicted > 0 ? row.correctAccuracy : NO_PREDICTIONS} />,
              },
              {
                title: "F1",
                fit: "end",
                cell: (row) => <Estimate of={row.predicted > 0 ? row.f1 : NO_PREDICTIONS} />,
              },
              {
                title: "Correlation",
                fit: "end",
                cell: (row) => <Estimate of={row.correlation} format={formatCoefficient} />,
              },
            ]}
          />
          {evaluation?.predicted === 0 && (
            <p className="muted small">{chosen} has scored no step of these solutions.</p>
          )}
          {evaluation?.f1.value === null && (
            <p className="muted small">F1 is undefined. {evaluation.f1.why}</p>
          )}
        </Card>
      )}
      {evaluation && <ScorerPlots evaluation={evaluation} threshold={options.threshold} />}
      {evaluation && evaluation.predicted > 0 && (
        <Card title={`Where ${chosen} and people disagree`}>
          <p>
            {plural(evaluation.disagreements, "solution")}
            {evaluation.disagreements > 1 && ", the scorer's most confident first"}.
          </p>
          <DisputedSolutions key={chosen} {...{ options, version }} scorer={chosen} />
        </Card>
      )}
      <Card title="Right answer, wrong reasoning">
        <p>
          <strong>
            {flawed.count === 0
              ? "No right answer rests"
              : plural(flawed.count, "right answer rests", "right answers rest")}{" "}
            on wrong reasoning.
          </strong>{" "}
          {flawed.share.value !== null && `That is ${formatAccuracy(flawed.share.value)}: `}
          {basisOf({ statistic: flawed.share, format: formatAccuracy, unit: "right answer" })}
          {flawed.share.value !== null && "."}
        </p>
        <DisputedSolutions {...{ options, version }} />
      </Card>
    </>
  );
}
