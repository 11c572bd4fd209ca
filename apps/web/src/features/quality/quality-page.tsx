import {
  type Alert,
  formatCoefficient,
  formatPercent,
  judgeAgreement,
  type QualityReport,
  type Settings,
} from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import type { ReactElement, ReactNode } from "react";
import { Alerts } from "../../components/alerts.tsx";
import { Badge } from "../../components/badge.tsx";
import { Card } from "../../components/card.tsx";
import { Freshness, followReport } from "../../components/freshness.tsx";
import { Page } from "../../components/page.tsx";
import { SolutionsLink } from "../../components/solutions-link.tsx";
import { Loaded } from "../../components/states.tsx";
import { StatisticFigure } from "../../components/statistic-figure.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { ActionButton } from "./action-button.tsx";
import { AgreementDetails } from "./agreement-details.tsx";
import { AnnotatorsTable } from "./annotators-table.tsx";
import { ExportErrorNotice } from "./export-error-notice.tsx";
import { WeightsCard } from "./weights-card.tsx";

export function QualityPage(): ReactElement {
  const name = useProjectName();
  const project = useApi("GET /projects/{name}", { name });
  const quality = useApi("GET /projects/{name}/quality", { name }, followReport);
  const relabel = ({ person, tone }: Alert): ReactNode => {
    const held = quality.data?.annotators.find((each) => each.name === person)?.held;
    return person && tone === "bad" && !!held && <ActionButton action="relabel" {...{ person, held }} />;
  };
  return (
    <Page title="Quality" actions={<Freshness report={quality.data} />}>
      {quality.data && <ExportErrorNotice report={quality.data} />}
      <Alerts page="quality" actions={relabel} />
      <Loaded query={project}>
        {({ settings }) => (
          <Loaded query={quality}>{(report) => <Report {...{ report, settings }} />}</Loaded>
        )}
      </Loaded>
    </Page>
  );
}

function Report({
  report: { agreement, errorRate, annotators, weights },
  settings,
}: {
  report: QualityReport;
  settings: Settings;
}): ReactElement {
  const params = { name: useProjectName() };
  const threshold = settings["agreement.project"];
  const verdict = {
    meets: <Badge tone="good">alpha meets {threshold}</Badge>,
    low: <Badge tone="bad">alpha under {threshold}</Badge>,
    "few-solutions": <Badge tone="warn">too few solutions to tell</Badge>,
    "few-negatives": <Badge tone="warn">too few errors to tell</Badge>,
    undefined: null,
  }[judgeAgreement(agreement, threshold)];
  return (
    <>
      <div className="columns">
        <StatisticFigure
          title="Same first error"
          statistic={agreement.firstError}
          format={formatPercent}
          unit="shared solution"
        >
          {agreement.sharedSolutions > 0 && (
            <SolutionsLink filter={{ disagreed: true }}>Disagreements</SolutionsLink>
          )}
        </StatisticFigure>
        <StatisticFigure
          title="Agreement on wrong steps"
          statistic={agreement.alphaNegative}
          format={formatCoefficient}
          unit="step"
          badge={verdict}
        />
        <StatisticFigure
          title="Spot checks that differed"
          statistic={errorRate}
          format={formatPercent}
          unit="spot check"
        >
          <Link to="/projects/$name/spot-check" params={params}>
            Spot-check
          </Link>
        </StatisticFigure>
      </div>
      <Card title="Annotators">
        <AnnotatorsTable annotators={annotators} passMark={settings["screening.passMark"]} />
      </Card>
      {weights && <WeightsCard weights={weights} />}
      {agreement.sharedSolutions > 0 && <AgreementDetails agreement={agreement} />}
    </>
  );
}
