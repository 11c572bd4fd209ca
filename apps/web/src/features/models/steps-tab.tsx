import {
  describeStepResult,
  formatNumber,
  NEUTRAL_READINGS,
  STEP_FIGURE_TRAITS,
  STEP_FIGURES,
  type StepFigure,
  type StepOptions,
  type StepReport,
} from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import { type ReactElement, useRef } from "react";
import { Card } from "../../components/card.tsx";
import { Checkbox } from "../../components/fields.tsx";
import { Freshness, followReport } from "../../components/freshness.tsx";
import { Empty } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { Estimate } from "./estimate.tsx";
import {
  BreakdownField,
  EveryProblemField,
  NeutralField,
  ScoredOnlyField,
  ScorerField,
  ThresholdField,
} from "./fields.tsx";
import { LoadedReport } from "./loaded-report.tsx";
import { MissedSteps } from "./missed-steps.tsx";
import { namesOf, type TabProps } from "./tab-props.ts";
import { useChoice, useSearchParam, useThreshold, useToggle } from "./use-search-param.ts";

export function StepsTab({ scorers, summary }: TabProps): ReactElement {
  const name = useProjectName();
  const [scorer, setScorer] = useChoice("scorer", namesOf(scorers));
  const [neutral, setNeutral] = useChoice("neutral", NEUTRAL_READINGS);
  const [threshold, setThreshold] = useThreshold();
  const [by, setBy] = useSearchParam("by");
  const [all, setAll] = useToggle("all");
  const [scoredOnly, setScoredOnly] = useToggle("scoredOnly");
  const [modelLabels, setModelLabels] = useToggle("modelLabels");
  const query = { scorer, threshold, neutral, all, scoredOnly, by, modelLabels };
  const report = useApi("GET /projects/{name}/evaluations/steps", { name, query }, followReport);

  return (
    <>
      <Card title="Options" actions={<Freshness report={report.data} />}>
        <div className="columns model-options">
          <ScorerField scorers={scorers} value={scorer} onChange={setScorer} />
          <ThresholdField value={threshold} onChange={setThreshold} />
          <NeutralField value={neutral} onChange={setNeutral} />
          <BreakdownField keys={report.data?.value?.keys} value={by} onChange={setBy} />
        </div>
        <ScoredOnlyField value={scoredOnly} onChange={setScoredOnly} />
        <Checkbox
          label="Use automatic labels where people have settled none"
          checked={modelLabels}
          onChange={setModelLabels}
        />
        <EveryProblemField summary={summary} value={all} onChange={setAll} />
      </Card>
      <LoadedReport query={report}>
        {(value) => <Results report={value} options={query} version={report.data?.computedAt} />}
      </LoadedReport>
    </>
  );
}

function Results({
  report,
  options,
  version,
}: {
  report: StepReport;
  options: StepOptions;
  version: unknown;
}): ReactElement {
  const [figure] = useChoice("figure", STEP_FIGURES);
  const [chosenRow] = useSearchParam("row");
  const list = useRef<HTMLDivElement>(null);
  const { overall, breakdown, scope } = report;
  if (overall.solutions === 0) {
    return (
      <Card title="Steps">
        <Empty title={`No ${scope === "held-out" ? "held-out " : ""}solution can be compared yet`}>
          A scorer is measured against labels. Label some solutions that it has scored, or import labels.
        </Empty>
      </Card>
    );
  }
  const rows = [
    { ...overall, name: "All", index: undefined },
    ...breakdown.map((each, index) => ({ ...each, name: each.group ?? "Not given", index })),
  ];
  const chosen = rows.find((row) => String(row.index) === chosenRow) ?? (rows[0] as (typeof rows)[number]);
  const cell = (row: (typeof rows)[number], each: StepFigure): ReactElement => {
    const statistic = row.figures[each];
    const { name, format } = STEP_FIGURE_TRAITS[each];
    const missed = each === "auc" ? "The worst ranked" : `${formatNumber(row.missed[each])} missed`;
    return (
      <>
        <Estimate of={statistic} format={format} />
        {statistic.value !== null && (
          <Link
            className="missed-link"
            to="."
            search={(old: object) => ({ ...old, figure: each, row: row.index })}
            aria-label={`${name}, ${row.name}: ${missed} of ${formatNumber(statistic.n)}`}
            data-chosen={(row === chosen && each === figure) || undefined}
            replace
            resetScroll={false}
            onClick={() => list.current?.focus()}
          >
            {missed} of {formatNumber(statistic.n)}
          </Link>
        )}
      </>
    );
  };
  const undefinedFigures = STEP_FIGURES.flatMap((each) => {
    const statistic = overall.figures[each];
    return statistic.value === null ? `${STEP_FIGURE_TRAITS[each].name} is undefined. ${statistic.why}` : [];
  });
  return (
    <>
      <Card title={`${options.scorer} against the labels`}>
        <p>
          {describeStepResult(overall).join(" ")} {scope === "held-out" && "They are of held-out problems."}
        </p>
        <Table
          label="Step figures"
          rows={rows}
          rowKey={(row) => row.index ?? -1}
          columns={[
            { title: options.by ?? "Solutions", cell: (row) => row.name },
            ...STEP_FIGURES.map((each) => ({
              title: STEP_FIGURE_TRAITS[each].name,
              fit: "end" as const,
              cell: (row: (typeof rows)[number]) => cell(row, each),
            })),
          ]}
        />
        <p className="muted small">
          {undefinedFigures.join(" ")} Step accuracy is over the three ratings. Mean F1 is that of good and of
          bad steps, where a step scored under {options.threshold} is bad. AUC is the chance that a good step
          outscores a bad one. Intervals are at 95%.
        </p>
      </Card>
      <div ref={list} tabIndex={-1}>
        {chosen.figures[figure].value !== null && (
          <Card
            title={`Missed in ${STEP_FIGURE_TRAITS[figure].name.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase())}${chosen.index === undefined ? "" : `: ${chosen.name}`}`}
          >
            <MissedSteps
              key={JSON.stringify([options, figure, chosen.index])}
              query={{ ...options, figure, group: chosen.index }}
              count={chosen.missed[figure]}
              version={version}
            />
          </Card>
        )}
      </div>
    </>
  );
}
