import { type GoldSummary, plural, type Settings } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { Alerts } from "../../components/alerts.tsx";
import { Card } from "../../components/card.tsx";
import { ConfirmButton } from "../../components/confirm-button.tsx";
import { Freshness, followReport } from "../../components/freshness.tsx";
import { Page } from "../../components/page.tsx";
import { Empty, Loaded, Loading } from "../../components/states.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useApi } from "../../lib/queries.ts";
import { GoldFigures, GoldWarnings, Guessing } from "./gold-health.tsx";
import { GoldList } from "./gold-list.tsx";
import { GoldTable } from "./gold-table.tsx";
import { MakeGold } from "./make-gold.tsx";

export function GoldPage(): ReactElement {
  const name = useProjectName();
  const settings = useApi("GET /projects/{name}", { name }).data?.settings;
  const report = useApi("GET /projects/{name}/gold-summary", { name }, followReport);
  const confirm = useAction("POST /projects/{name}/gold-confirmation");
  const unconfirmed = report.data?.value?.unconfirmed ?? 0;
  const actions = (
    <>
      <Freshness report={report.data} />
      {unconfirmed > 0 && (
        <ConfirmButton
          label="Confirm all"
          title={`Confirm ${plural(unconfirmed, "gold question")}?`}
          onConfirm={() => confirm.mutateAsync({ name })}
        >
          <p>
            You say that their verdicts hold under the current guidelines. To go through them instead, show
            "To confirm" in the list.
          </p>
        </ConfirmButton>
      )}
      <Link to="/projects/$name/data" params={{ name }} search={{ as: "gold" }} className="button">
        Import gold
      </Link>
      <Link
        to="/projects/$name/gold/$id"
        params={{ name, id: "random" }}
        preload={false}
        className="button primary"
      >
        Write gold
      </Link>
    </>
  );
  return (
    <Page title="Gold" actions={actions}>
      <Alerts page="gold" />
      <Loaded query={report}>
        {({ value }) => (value && settings ? <Summary summary={value} settings={settings} /> : <Loading />)}
      </Loaded>
    </Page>
  );
}

function Summary({ summary, settings }: { summary: GoldSummary; settings: Settings }): ReactElement {
  const { active, suspended, retired, mostMissed } = summary;
  if (active.gold + active.screening + active.practice + suspended + retired === 0) {
    return (
      <>
        <Empty title="This project has no gold yet">
          Gold is solutions with a known verdict. It screens new annotators, and is hidden in their work to
          check it. Write some, import some, or run a pilot.
        </Empty>
        <MakeGold summary={summary} />
      </>
    );
  }
  return (
    <>
      <GoldWarnings summary={summary} />
      <GoldFigures {...{ summary, settings }} />
      {mostMissed.length > 0 && (
        <Card title="Most often missed">
          <GoldTable label="Most often missed" golds={mostMissed} action="Check this gold" />
        </Card>
      )}
      <div className="columns wide">
        <Guessing summary={summary} />
        <MakeGold summary={summary} />
      </div>
      <GoldList />
    </>
  );
}
