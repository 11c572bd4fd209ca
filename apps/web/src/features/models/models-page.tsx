import "./models.css";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { followReport } from "../../components/freshness.tsx";
import { Page } from "../../components/page.tsx";
import { Loaded } from "../../components/states.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { ModelRuns } from "../runs/model-runs.tsx";
import { BestOfNTab } from "./best-of-n-tab.tsx";
import { FirstErrorTab } from "./first-error-tab.tsx";
import { GenerationsCard } from "./generations-card.tsx";
import { HeldOutTab } from "./held-out-tab.tsx";
import { LoadedReport } from "./loaded-report.tsx";
import { NoScorers } from "./no-scorers.tsx";
import { ReasoningTab } from "./reasoning-tab.tsx";
import { ScorersCard } from "./scorers-card.tsx";
import { SelectCard } from "./select-card.tsx";
import { StepsTab } from "./steps-tab.tsx";
import { useChoice, useSearchParam } from "./use-search-param.ts";

const TABS = {
  scorers: "Scorers",
  select: "Select",
  "held-out": "Held out",
  "best-of-n": "Best-of-N",
  "first-error": "First error",
  steps: "Steps",
  reasoning: "Reasoning",
  runs: "Runs",
};
type Tab = keyof typeof TABS;
const ORDER = Object.keys(TABS) as Tab[];

export function ModelsPage(): ReactElement {
  const [tab] = useChoice("tab", ORDER);
  const [scorer] = useSearchParam("scorer");
  return (
    <Page title="Models">
      <nav className="model-tabs" aria-label="Models">
        {ORDER.map((each) => (
          <Link
            key={each}
            to="."
            search={{ tab: each, scorer }}
            aria-current={each === tab ? "page" : undefined}
          >
            {TABS[each]}
          </Link>
        ))}
      </nav>
      {tab === "runs" ? <ModelRuns /> : tab === "reasoning" ? <ReasoningTab /> : <ScoresTab tab={tab} />}
    </Page>
  );
}

function ScoresTab({ tab }: { tab: Exclude<Tab, "runs" | "reasoning"> }): ReactElement {
  const name = useProjectName();
  const list = useApi("GET /projects/{name}/scorers", { name });
  const loop = useApi("GET /projects/{name}/loop", { name }, followReport);
  const summary = loop.data?.value ?? null;
  return (
    <Loaded query={list}>
      {(scorers) => {
        if (tab === "held-out")
          return <LoadedReport query={loop}>{(value) => <HeldOutTab summary={value} />}</LoadedReport>;
        if (tab === "first-error") return <FirstErrorTab scorers={scorers} summary={summary} />;
        if (tab === "select") {
          return (
            <>
              <SelectCard scorers={scorers} summary={summary} />
              <LoadedReport query={loop}>
                {(value) => <GenerationsCard generations={value.generations} />}
              </LoadedReport>
            </>
          );
        }
        if (scorers.length === 0) return <NoScorers />;
        const Content = { scorers: ScorersCard, "best-of-n": BestOfNTab, steps: StepsTab }[tab];
        return <Content scorers={scorers} summary={summary} />;
      }}
    </Loaded>
  );
}
