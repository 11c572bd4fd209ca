import { formatCoefficient, formatNumber, formatPercent, type JudgeReport, plural } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { Button } from "../../components/button.tsx";
import { Card } from "../../components/card.tsx";
import { Freshness, followReport } from "../../components/freshness.tsx";
import { JobProgress } from "../../components/job-progress.tsx";
import { ErrorNotice, Notice } from "../../components/notice.tsx";
import { StatisticFigure } from "../../components/statistic-figure.tsx";
import { Table } from "../../components/table.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useApi, useJob } from "../../lib/queries.ts";
import { formatAge } from "../../lib/time.ts";
import { ShareCell } from "./share-cell.tsx";
import { TriageDialog } from "./triage-dialog.tsx";

export function JudgeCards(): ReactElement {
  const report = useApi("GET /projects/{name}/judges", { name: useProjectName() }, followReport);
  return (
    <>
      <ErrorNotice error={report.error} />
      {report.data?.value?.map((judge) => (
        <JudgeCard key={judge.scorer} judge={judge} freshness={<Freshness report={report.data} />} />
      ))}
    </>
  );
}

const SHARE = { format: formatPercent, unit: "solution" };
const COEFFICIENT = { format: formatCoefficient, unit: "step" };

function JudgeCard({ judge, freshness }: { judge: JudgeReport; freshness: ReactElement }): ReactElement {
  const name = useProjectName();
  const { scorer } = judge;
  const [triaging, setTriaging] = useState(false);
  const store = useAction("POST /projects/{name}/judges/{scorer}/labels");
  const storing = useJob<{ stored: number; unchanged: number }>(store.data);
  const labels = storing?.result && plural(storing.result.stored + storing.result.unchanged, "model label");
  return (
    <Card title={`Judge: ${scorer}`} actions={freshness}>
      <div className="row spread">
        <p>
          It has rated {plural(judge.solutions, "solution")}.{" "}
          <Link to="." search={{ tab: "first-error", scorer }}>
            See where it differs from people
          </Link>
        </p>
        <div className="row">
          <Button onClick={() => setTriaging(true)}>Triage the pool</Button>
          <Button disabled={storing?.state === "running"} onClick={() => store.mutate({ name, scorer })}>
            Store as model labels
          </Button>
        </div>
      </div>
      <ErrorNotice error={store.error} />
      <JobProgress job={storing} />
      {labels && (
        <Notice tone="good" title={`Its ratings are stored as ${labels}.`}>
          They have no vote. Ask for model labels when you export.
        </Notice>
      )}
      <div className="columns">
        <StatisticFigure title="Same first error as people" statistic={judge.firstError} {...SHARE} />
        <StatisticFigure title="Alpha on negative steps" statistic={judge.alpha} {...COEFFICIENT} />
        <StatisticFigure title="Correlation with people" statistic={judge.correlation} {...COEFFICIENT} />
        <StatisticFigure title="Agrees with gold" statistic={judge.gold} {...SHARE} />
      </div>
      {judge.triages.length > 0 && (
        <>
          <Table
            label={`Triages by ${scorer}`}
            rows={judge.triages}
            rowKey={(row) => row.id}
            columns={[
              { title: "Triage", cell: (row) => `Under ${row.threshold}, ${formatAge(row.createdAt)}` },
              { title: "Risky", fit: "end", cell: (row) => formatNumber(row.risky) },
              { title: "Errors among them", cell: (row) => <ShareCell statistic={row.hitRate} /> },
              { title: "Passed", fit: "end", cell: (row) => formatNumber(row.passed) },
              { title: "Sampled", fit: "end", cell: (row) => formatNumber(row.sampled) },
              { title: "Miss rate", cell: (row) => <ShareCell statistic={row.missRate} /> },
            ]}
          />
          <p className="muted small">
            The miss rate is the share of solutions that the judge passed in which people found an error,
            measured on the random sample.
          </p>
        </>
      )}
      {triaging && <TriageDialog scorer={scorer} onClose={() => setTriaging(false)} />}
    </Card>
  );
}
