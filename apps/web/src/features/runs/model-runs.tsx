import type { ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useApi, useMe } from "../../lib/queries.ts";
import { AllowedModels } from "./allowed-models.tsx";
import { JudgeCards } from "./judge-cards.tsx";
import { NecessityCard } from "./necessity-card.tsx";
import { RunList } from "./run-list.tsx";
import { StartRun } from "./start-run.tsx";

export function ModelRuns(): ReactElement {
  const models = useApi("GET /projects/{name}/models", { name: useProjectName() });
  const { isAdmin } = useMe();
  return (
    <>
      <Card title="New run">
        <Loaded query={models}>
          {(all) =>
            all.length > 0 ? (
              <StartRun models={all} />
            ) : !isAdmin ? (
              <Empty title="This project may use no model">Ask an admin to allow one, on this page.</Empty>
            ) : (
              <Empty title="No model is connected">
                Whoever runs this server can connect an OpenAI-compatible one:
                <br />
                <code>stepmark model add NAME --url BASE_URL --model MODEL</code>
              </Empty>
            )
          }
        </Loaded>
      </Card>
      <RunList />
      <JudgeCards />
      <NecessityCard />
      {isAdmin && !!models.data?.length && <AllowedModels models={models.data} />}
    </>
  );
}
