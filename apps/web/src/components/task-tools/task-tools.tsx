import "./task-tools.css";
import { imagesOfStep, type Task } from "@stepmark/core";
import { memo, type ReactElement, useMemo, useRef, useState } from "react";
import { useKeys } from "../../lib/keys.ts";
import { onDemand } from "../../lib/on-demand.ts";
import { Button } from "../button.tsx";
import { hasOutline } from "../editor/landmarks.ts";
import type { ProblemTextProps } from "../editor/problem-text.tsx";
import { PictureViewer } from "../pictures/picture-viewer.tsx";
import { Pictures } from "../pictures/pictures.tsx";
import { pairCalls } from "../trace/pair-calls.ts";

const useDialogs = onDemand(() => import("./trace-dialogs.ts"));

type Panel = "search" | "patch" | "tools" | { picture: number };

/** The problem's pictures, and what is one key away from any step: search, the final patch, the tools, and zoom. */
export const TaskTools = memo(function TaskTools({ task, onGoTo }: ProblemTextProps): ReactElement {
  const { steps, patch, tools } = task;
  const searchable = hasOutline(task);
  const dialogs = useDialogs(searchable || Boolean(patch || tools));
  const pictures = useMemo(() => picturesOf(task), [task]);
  const [panel, setPanel] = useState<Panel | null>(null);
  const [query, setQuery] = useState("");
  const root = useRef<HTMLDivElement>(null);
  const screen = (): Element => root.current?.closest(".task, .compared") ?? document.body;
  const currentStep = (): number =>
    Number(screen().querySelector<HTMLElement>(".step[aria-current]")?.dataset.step ?? -1);
  const onClose = (): void => setPanel(null);

  const zoom = (): void => {
    // The current step's first picture, else the nearest earlier step's, else the problem's.
    const step = currentStep();
    const nearest = pictures.findLast((each) => each.step <= step)?.step;
    setPanel({
      picture: Math.max(
        0,
        pictures.findIndex((each) => each.step === nearest),
      ),
    });
  };
  const actions = [
    { key: "/", title: "Search", act: dialogs && searchable && (() => setPanel("search")) },
    { key: "p", title: "Final patch", act: dialogs && patch && (() => setPanel("patch")) },
    { key: "d", title: "Tools", act: dialogs && tools && (() => setPanel("tools")) },
    { key: "i", title: "Zoom", act: pictures.length > 0 && zoom },
  ].flatMap(({ act, ...rest }) => (act ? { act, ...rest } : []));
  useKeys(Object.fromEntries(actions.map(({ key, act }) => [key, act])));

  return (
    <div ref={root} className="task-tools">
      <Pictures images={task.images} />
      <div className="row">
        {actions.map(({ key, title, act }) => (
          <Button key={key} compact shortcut={key.toUpperCase()} onClick={act}>
            {title}
          </Button>
        ))}
      </div>
      {dialogs && panel === "search" && (
        <dialogs.SearchDialog onQuery={setQuery} {...{ steps, query, screen, onGoTo, onClose }} />
      )}
      {dialogs && patch && panel === "patch" && <dialogs.PatchDialog {...{ patch, onClose }} />}
      {dialogs && tools && panel === "tools" && (
        <dialogs.ToolsDialog called={steps[currentStep()]?.toolCalls ?? []} {...{ tools, onClose }} />
      )}
      {typeof panel === "object" && panel && (
        <PictureViewer first={panel.picture} {...{ pictures, onClose }} />
      )}
    </div>
  );
});

/** Each picture with the step where it is shown, which for a result is its call's. The problem's step is -1. */
function picturesOf({ images = [], steps }: Task): { url: string; step: number; place: string }[] {
  const inSteps = steps.flatMap((step, index) =>
    imagesOfStep(step).map((image) => {
      const result = step.toolResults?.find((each) => each.images?.includes(image));
      const shownAt = (result && pairCalls(steps).callOf.get(result)?.step) ?? index;
      return { ...image, step: shownAt, place: `in step ${shownAt + 1}` };
    }),
  );
  // A trace's problem repeats one of its steps.
  const own = images.filter(({ url }) => !inSteps.some((each) => each.url === url));
  return [...own.map((image) => ({ ...image, step: -1, place: "in the problem" })), ...inSteps];
}
