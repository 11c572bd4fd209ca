import {
  formatNumber,
  formatPercent,
  type Progress,
  plural,
  type SolutionState,
  type Trends,
} from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import type { ReactElement, ReactNode } from "react";
import { Alerts } from "../../components/alerts.tsx";
import { Card, Figure } from "../../components/card.tsx";
import { Freshness, followReport } from "../../components/freshness.tsx";
import { Notice } from "../../components/notice.tsx";
import { Page } from "../../components/page.tsx";
import { ProgressMeter, workload } from "../../components/progress-meter.tsx";
import { SolutionsLink } from "../../components/solutions-link.tsx";
import { Loaded, Loading } from "../../components/states.tsx";
import { STATES } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { Checklist } from "./checklist.tsx";
import { FirstErrorsPlot } from "./first-errors-plot.tsx";
import { ProgressPlot } from "./progress-plot.tsx";
import { RatingsPlot } from "./ratings-plot.tsx";
import { TimeLeft } from "./time-left.tsx";

export function OverviewPage(): ReactElement {
  const name = useProjectName();
  const project = useApi("GET /projects/{name}", { name }).data;
  const query = useApi("GET /projects/{name}/progress", { name }, { refetchInterval: 5000 });
  const trends = useApi(
    "GET /projects/{name}/trends",
    { name },
    { ...followReport, enabled: !!query.data?.solutions },
  );
  const { value, refreshing } = trends.data ?? {};
  // Hide a report from before the first label while it refreshes: it would contradict the live count.
  const outdated =
    refreshing && !!query.data?.annotations && value?.ratings.every(({ steps }) => steps === 0);
  const shown = outdated ? null : value;
  return (
    <Page title="Overview" actions={<Freshness report={trends.data} />}>
      {project?.archivedAt && (
        <Notice
          tone="plain"
          title="This project is archived, and gives out no tasks."
          actions={
            <Link to="/projects/$name/settings" params={{ name }} className="button">
              Open Settings
            </Link>
          }
        />
      )}
      <Alerts />
      <Loaded query={query}>
        {(progress) => (
          <>
            {project && <Checklist {...{ project, progress }} />}
            {progress.solutions > 0 && <Figures progress={progress} timeLeft={shown?.timeLeft} />}
            {progress.annotations + progress.states.done > 0 && (
              <Loaded query={trends}>{() => (shown ? <Plots trends={shown} /> : <Loading />)}</Loaded>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Figures({
  progress,
  timeLeft,
}: {
  progress: Progress;
  timeLeft?: Trends["timeLeft"];
}): ReactElement {
  const { states, annotations, imported, leased, finishReasons } = progress;
  const total = workload(states);
  const verdicts = finishReasons.found_error + finishReasons.solution;
  const ended = (finishReason: keyof typeof finishReasons, words: string): ReactElement => (
    <SolutionsLink filter={{ kind: "work", finishReason }}>{words}</SolutionsLink>
  );
  const declined = (reason: keyof typeof finishReasons, noun: string): ReactNode =>
    finishReasons[reason] > 0 && <>; {ended(reason, plural(finishReasons[reason], noun))}</>;
  return (
    <>
      <div className="columns">
        <Figure title="Done" value={total > 0 ? formatPercent(states.done / total) : "–"}>
          <SolutionsLink filter={{ state: "done" }}>
            {formatNumber(states.done)} of {plural(total, "solution")}
          </SolutionsLink>
        </Figure>
        <TimeLeft {...{ timeLeft, states }} />
        <Figure title="Annotations" value={formatNumber(annotations)}>
          <SolutionsLink filter={{ kind: "work" }}>Real work</SolutionsLink>
          {imported > 0 && `, ${formatNumber(imported)} imported`}
          {leased > 0 && (
            <>
              ; <SolutionsLink filter={{ leased: true }}>{plural(leased, "task")}</SolutionsLink> in people's
              hands now
            </>
          )}
        </Figure>
        <Figure
          title="Found an error"
          value={verdicts > 0 ? formatPercent(finishReasons.found_error / verdicts) : "–"}
        >
          {ended(
            "found_error",
            `${formatNumber(finishReasons.found_error)} of ${plural(verdicts, "verdict")}`,
          )}
          {declined("give_up", "give-up")}
          {declined("bad_problem", "bad problem")}
        </Figure>
      </div>
      <Card title="Solutions">
        <ProgressMeter states={states} />
        <div className="row">
          {(Object.keys(STATES) as SolutionState[])
            .filter((state) => states[state] > 0)
            .map((state) => (
              <SolutionsLink key={state} filter={{ state }} className={`badge tone-${STATES[state].tone}`}>
                {STATES[state].title} {formatNumber(states[state])}
              </SolutionsLink>
            ))}
        </div>
      </Card>
    </>
  );
}

function Plots({ trends }: { trends: Trends }): ReactElement {
  return (
    <>
      <Card title="Progress">
        <ProgressPlot trends={trends} />
      </Card>
      <div className="columns wide">
        <Card title="Ratings">
          <RatingsPlot ratings={trends.ratings} />
        </Card>
        <Card title="Where first errors fall">
          <FirstErrorsPlot firstErrors={trends.firstErrors} />
        </Card>
      </div>
    </>
  );
}
