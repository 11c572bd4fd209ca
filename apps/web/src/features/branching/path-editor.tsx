import "../../components/editor/editor.css";
import "./branching.css";
import { type AssignmentView, type Labels, RATINGS, waysToContinue } from "@stepmark/core";
import { type ReactElement, useLayoutEffect, useRef, useState } from "react";
import { Button } from "../../components/button.tsx";
import type { Work } from "../../components/editor/cursor.ts";
import { type Decline, DeclineButtons, DeclineDialog } from "../../components/editor/decline-dialog.tsx";
import type { Initial } from "../../components/editor/editor-state.ts";
import { KeyHint } from "../../components/editor/key-hint.tsx";
import { RATING_NAMES } from "../../components/editor/rating-names.ts";
import { TaskLayout } from "../../components/editor/task-layout.tsx";
import { type KeyMap, useKeys } from "../../lib/keys.ts";
import { OpenStep } from "./open-step.tsx";
import { goOn, labelsOfPath, rate } from "./path-state.ts";
import { TakenSteps } from "./taken-steps.tsx";
import { usePath } from "./use-path.ts";

interface PathEditorProps {
  assignment: AssignmentView;
  initial?: Initial;
  onChange: (work: Work) => void;
  onSubmit: (labels: Labels) => void;
}

/** Builds a solution to a problem from the model's candidates, under `branching`. It fills its parent. */
export function PathEditor({ assignment: task, initial, onChange, onSubmit }: PathEditorProps): ReactElement {
  const builder = usePath(task.id, initial, onChange);
  const { path, shown, answer, writing, change } = builder;
  const [raw, setRaw] = useState(false);
  const [decline, setDecline] = useState<Decline | null>(null);
  const count = shown.alternatives?.length ?? 0;

  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (writing || document.activeElement?.closest("input, textarea, select, dialog")) return;
    const current = root.current?.querySelector<HTMLElement>(".step[aria-current]");
    if (current) current.focus({ preventScroll: true });
    else root.current?.querySelector(".path-open")?.scrollIntoView({ block: "nearest" });
  }, [path.at, path.taken, count, writing, answer]);

  const move = (by: number) => (): void =>
    change({ ...path, at: Math.max(0, Math.min(count - 1, path.at + by)) });
  const write = (): void => builder.setWriting(builder.mayWrite);
  const mustWrite = !builder.waiting && builder.mayWrite && waysToContinue(shown).candidates.length === 0;
  const [action, onEnter] =
    answer !== null
      ? ["Submit", () => onSubmit(labelsOfPath(path, "solution"))]
      : writing
        ? ["Go on", builder.takeWritten]
        : mustWrite
          ? ["Write the step", write]
          : ["Go on", () => change(goOn(path, path.at))];
  const keys: KeyMap = {
    ...Object.fromEntries(
      RATINGS.map((rating, at) => [at + 1, () => change(rate(path, shown, path.at, rating))]),
    ),
    ArrowUp: move(-1),
    ArrowDown: move(1),
    // The cursor stays among the candidates, since the steps that were taken are final.
    Home: () => root.current?.querySelector(".task-steps")?.scrollTo({ top: 0 }),
    End: () => root.current?.querySelector(".path-open")?.scrollIntoView({ block: "nearest" }),
    Enter: onEnter,
    w: write,
    m: builder.ask ?? undefined,
    z: builder.undo,
    r: () => setRaw(!raw),
    b: () => setDecline("bad_problem"),
    q: () => setDecline("give_up"),
  };
  useKeys(keys);

  const blocked = !writing && (builder.waiting || shown.alternatives?.some(({ rating }) => rating === null));
  const footer = (
    <>
      <div className="key-hints" role="toolbar" aria-label="Current candidate">
        {RATINGS.map((rating, at) => (
          <KeyHint key={rating} name={String(at + 1)} title={RATING_NAMES[rating]} keys={keys} />
        ))}
        <KeyHint name="z" title="Undo" keys={keys} />
        <KeyHint name="r" title="Raw text" pressed={raw} keys={keys} />
      </div>
      <div className="row end submit">
        <Button variant="primary" shortcut="Enter" aria-disabled={blocked} onClick={onEnter}>
          {action}
        </Button>
      </div>
    </>
  );
  return (
    <div ref={root} className="editor">
      <TaskLayout aside={<DeclineButtons onDecline={setDecline} />} {...{ task, raw, footer }}>
        <TakenSteps taken={path.taken} raw={raw} />
        <OpenStep {...{ builder, raw }} />
      </TaskLayout>
      {decline && (
        <DeclineDialog
          decline={decline}
          hint="Your ratings so far are kept, and the problem will be offered to someone else."
          onClose={() => setDecline(null)}
          onConfirm={(reason) => onSubmit({ ...labelsOfPath(path, decline), reason })}
        />
      )}
    </div>
  );
}
