import {
  capitalised,
  describeRunFailures,
  describeRunResults,
  formatNumber,
  type ModelRun,
  plural,
  RUN_DEFAULTS,
  type RunState,
} from "@stepmark/core";
import type { ReactElement } from "react";
import { Badge, type Tone } from "../../components/badge.tsx";
import { Button } from "../../components/button.tsx";
import { Card } from "../../components/card.tsx";
import { JobProgress } from "../../components/job-progress.tsx";
import { ErrorNotice } from "../../components/notice.tsx";
import { Loaded } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useApi, useJob } from "../../lib/queries.ts";
import { formatAge } from "../../lib/time.ts";
import { CountedRun } from "./counted-run.tsx";

const STATES: Record<RunState, [Tone, string]> = {
  running: ["info", "Running"],
  done: ["good", "Done"],
  capped: ["warn", "Stopped at its cap"],
  failed: ["bad", "Failed"],
  cancelled: ["plain", "Cancelled"],
  interrupted: ["warn", "Interrupted"],
};

const titleOf = ({ options }: ModelRun): string => `${capitalised(options.kind)} with ${options.model}`;

export function RunList(): ReactElement | null {
  const name = useProjectName();
  const runs = useApi("GET /projects/{name}/runs", { name }, { refetchInterval: 5000 });
  const again = useAction("POST /projects/{name}/run-plans");
  if (runs.data?.length === 0) return null;
  return (
    <Loaded query={runs}>
      {(all) => {
        const ended = all.filter((run) => run.state !== "running");
        const canGoOn = (run: ModelRun): boolean =>
          (run.state !== "done" || run.failed > 0) &&
          run === all.find((each) => titleOf(each) === titleOf(run));
        return (
          <>
            {all.map((run) => run.state === "running" && <RunningCard key={run.job?.id} run={run} />)}
            {ended.length > 0 && (
              <Card title="Past runs">
                <ErrorNotice error={again.error} />
                {again.data && (
                  <CountedRun
                    counting={again.data}
                    options={{ ...RUN_DEFAULTS, ...again.variables.body }}
                    onStarted={again.reset}
                  />
                )}
                <Table
                  label="Past runs"
                  rows={ended}
                  rowKey={(run) => run.id}
                  columns={[
                    { title: "Run", cell: (run) => <strong>{titleOf(run)}</strong> },
                    { title: "Started", fit: "nowrap", cell: (run) => formatAge(run.createdAt) },
                    { title: "Outcome", cell: (run) => <Outcome run={run} /> },
                    { title: "Calls", fit: "end", cell: (run) => formatNumber(run.calls) },
                    {
                      title: "Tokens",
                      fit: "end",
                      cell: (run) => formatNumber(run.promptTokens + run.completionTokens),
                    },
                  ]}
                  actions={(run) =>
                    canGoOn(run) && (
                      <Button
                        compact
                        disabled={again.isPending}
                        onClick={() => again.mutate({ name, body: run.options })}
                      >
                        Count the missing calls
                      </Button>
                    )
                  }
                />
              </Card>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

function RunningCard({ run }: { run: ModelRun }): ReactElement {
  return (
    <Card title={titleOf(run)}>
      <JobProgress job={useJob(run.job ?? undefined)} />
    </Card>
  );
}

function Outcome({ run }: { run: ModelRun }): ReactElement {
  const [tone, state] = STATES[run.state];
  return (
    <>
      <p>
        {(run.state !== "done" || run.failed === 0) && <Badge tone={tone}>{state}</Badge>}{" "}
        {run.failed > 0 && <Badge tone="warn">{plural(run.failed, "call")} failed</Badge>}{" "}
        {describeRunResults(run)}
      </p>
      {[...(run.error ? [run.error] : []), ...describeRunFailures(run), ...(run.notes ?? [])].map((line) => (
        <p key={line} className="muted small">
          {line}
        </p>
      ))}
    </>
  );
}
