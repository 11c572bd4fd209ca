import { formatNumber, formatPercent, type Progress, plural, type SolutionState } from "@stepmark/core";
import type { ReactElement } from "react";
import { Alerts } from "../../components/alerts.tsx";
import { Badge } from "../../components/badge.tsx";
import { Card, Figure } from "../../components/card.tsx";
import { Page } from "../../components/page.tsx";
import { ProgressMeter, workload } from "../../components/progress-meter.tsx";
import { Loaded } from "../../components/states.tsx";
import { STATES } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { Checklist } from "./checklist.tsx";

export function OverviewPage(): ReactElement {
  const name = useProjectName();
  const query = useApi("GET /projects/{name}/progress", { name }, { refetchInterval: 5000 });
  return (
    <Page title="Overview">
      <Alerts />
      <Loaded query={query}>
        {(progress) => (
          <>
            <Checklist progress={progress} />
            {progress.solutions > 0 && <Figures progress={progress} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Figures({ progress }: { progress: Progress }): ReactElement {
  const { states, annotations, imported, leased, finishReasons } = progress;
  const total = workload(states);
  const verdicts = finishReasons.found_error + finishReasons.solution;
  return (
    <>
      <div className="columns">
        <Figure title="Done" value={total > 0 ? formatPercent(states.done / total) : "–"}>
          {formatNumber(states.done)} of {plural(total, "solution")}
        </Figure>
        <Figure title="Annotations" value={formatNumber(annotations)}>
          {formatNumber(imported)} imported; {plural(leased, "task")} in people's hands now
        </Figure>
        <Figure
          title="Found an error"
          value={verdicts > 0 ? formatPercent(finishReasons.found_error / verdicts) : "–"}
        >
          of {plural(verdicts, "verdict")}; {plural(finishReasons.give_up, "give-up")},{" "}
          {plural(finishReasons.bad_problem, "bad problem")}
        </Figure>
      </div>
      <Card title="Solutions">
        <ProgressMeter states={states} />
        <div className="row">
          {(Object.keys(STATES) as SolutionState[])
            .filter((state) => states[state] > 0)
            .map((state) => (
              <Badge key={state} tone={STATES[state].tone}>
                {STATES[state].title} {formatNumber(states[state])}
              </Badge>
            ))}
        </div>
      </Card>
    </>
  );
}
