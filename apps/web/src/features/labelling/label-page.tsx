import "./labelling.css";
import { useNavigate } from "@tanstack/react-router";
import { type ReactElement, useEffect, useState } from "react";
import { ErrorNotice } from "../../components/notice.tsx";
import { usePageTitle } from "../../components/page.tsx";
import { DiscardDialog } from "../../components/unsaved-work.tsx";
import { useKeys } from "../../lib/keys.ts";
import { NOT_LOADED, onDemand } from "../../lib/on-demand.ts";
import { useProjectName } from "../../lib/project.ts";
import { useGuidelines } from "../guidelines/use-guidelines.ts";
import type { Source } from "./claim-result.ts";
import { LabellingBody } from "./labelling-body.tsx";
import { LabellingHeader, type PanelName } from "./labelling-header.tsx";
import { LabellingNotices } from "./labelling-notices.tsx";
import { useSession } from "./use-session.ts";

export function LabelPage(): ReactElement {
  const project = useProjectName();
  return <LabellingScreen key={project} project={project} source="work" />;
}

export function SpotCheckPage(): ReactElement {
  const project = useProjectName();
  return <LabellingScreen key={project} project={project} source="spot-check" />;
}

export type Panels = typeof import("./panels.ts");

/** The dialogs are fetched with the screen, since the network may be down when they are first opened. */
const usePanels = onDemand(() => import("./panels.ts"));

function LabellingScreen({ project, source }: { project: string; source: Source }): ReactElement {
  usePageTitle(`${source === "work" ? "Label" : "Spot check"} ${project}`);
  const [session, view] = useSession(project, source);
  const guidelines = useGuidelines(project, view.info?.guidelines);
  const panels = usePanels(true);
  const [panel, setPanel] = useState<PanelName | null>(null);
  const close = (): void => setPanel(null);
  // A closing dialog restores the focus, but that element is gone if History has reopened another task.
  useEffect(() => {
    if (!panel && document.activeElement === document.body)
      document
        .querySelector<HTMLElement>(".task-slot:not(.prerendered) .step[aria-current]")
        ?.focus({ preventScroll: true });
  }, [panel]);
  const navigate = useNavigate();
  const stage = view.claimedTasks[0]?.stage;
  const hasHistory =
    !view.inOtherTab && view.info?.status !== "screening" && stage !== "screening" && stage !== "practice";
  useKeys({
    g: () => setPanel("guidelines"),
    h: hasHistory ? () => setPanel("history") : undefined,
    t: hasHistory
      ? () => void navigate({ to: "/projects/$name/my-time", params: { name: project } })
      : undefined,
    "?": () => setPanel("keys"),
    Escape: view.showing === "correction" ? session.dismiss : undefined,
  });

  return (
    <div className="labelling-screen">
      <LabellingHeader onOpen={setPanel} {...{ session, view, hasHistory }} />
      <main className="labelling-main">
        <h1 className="visually-hidden">Label {project}</h1>
        <div className="labelling-notices">
          {panel && panels === null && <ErrorNotice error={NOT_LOADED} />}
          <LabellingNotices
            onRead={() => setPanel("guidelines")}
            panels={panels ?? null}
            {...{ session, view, guidelines }}
          />
        </div>
        <LabellingBody {...{ session, view }} />
      </main>
      {view.discarding && !panel && (
        <DiscardDialog what="your correction" onKeep={session.keepCorrecting} onDiscard={view.discarding} />
      )}
      {panels && panel === "guidelines" && (
        <panels.GuidelinesDialog guidelines={guidelines} onClose={close} />
      )}
      {panels && panel === "history" && <panels.HistoryDialog onClose={close} {...{ session, view }} />}
      {panels && panel === "keys" && <panels.KeysDialog view={view} onClose={close} />}
    </div>
  );
}
