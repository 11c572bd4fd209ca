import "./editor.css";
import type { Labels, Rules, Task } from "@stepmark/core";
import {
  type ReactElement,
  type ReactNode,
  useCallback,
  useLayoutEffect,
  useMemo,
  useReducer,
  useRef,
  useState,
} from "react";
import { type KeyMap, useKeys } from "../../lib/keys.ts";
import { onDemand } from "../../lib/on-demand.ts";
import { Loading } from "../states.tsx";
import { takesSeveral } from "./answer.ts";
import type { Work } from "./cursor.ts";
import { type Decline, DeclineButtons, DeclineDialog } from "./decline-dialog.tsx";
import { EditorFooter, tagKey } from "./editor-footer.tsx";
import { type Action, type EditorState, edit, type Initial, startEditing } from "./editor-state.ts";
import { EditorSteps } from "./editor-steps.tsx";
import { jumpKeys } from "./jump-keys.ts";
import { labelsOf, missingFrom } from "./labels-of.ts";
import { hasOutline } from "./landmarks.ts";

import { isTurn, useTurnView } from "./step-content.tsx";
import { TaskLayout } from "./task-layout.tsx";
import type { TurnType } from "./turn-types.ts";

const useOutline = onDemand(() => import("./outline.tsx"));

interface LabelEditorProps {
  task: Task;
  rules: Rules;
  /** Read once. Give the editor a new `key` for each task. */
  initial?: Initial;
  /** In review, the steps that are filled in, which the cursor passes over. */
  agreed?: ReadonlySet<number>;
  submitLabel: string;
  /** Called only with labels that `checkLabels` accepts. */
  onSubmit: (labels: Labels) => void;
  onChange?: (work: Work) => void;
  /** Disables submitting while an earlier submit is under way. */
  busy?: boolean;
  /** Leaves out "Give up" and "Bad problem". */
  verdictOnly?: boolean;
  /** Tells the annotator what happens after giving up or reporting the problem. */
  declineHint?: string;
  aside?: ReactNode;
  /** More to show under a step's text. A new function redraws every step. */
  below?: (index: number) => ReactNode;
  /** More keys. They win over the editor's own. */
  keys?: KeyMap;
}

/** Labels one solution, by keyboard, mouse or touch. It fills its parent. */
export function LabelEditor(props: LabelEditorProps): ReactElement {
  // No key may rate a turn that is not on the screen yet.
  const hasTurns = props.task.steps.some(isTurn);
  return useTurnView(hasTurns) === undefined && hasTurns ? <Loading /> : <Editor {...props} />;
}

function Editor(props: LabelEditorProps): ReactElement {
  const { task, rules, submitLabel, onSubmit, onChange, busy, verdictOnly, aside, below, agreed } = props;
  const { declineHint = "The solution will be offered to someone else." } = props;
  const [hidden, setHidden] = useState<TurnType[]>([]);
  const setup = useMemo(
    () => ({ steps: task.steps, rules, hidden, agreed }),
    [task.steps, rules, hidden, agreed],
  );
  const [state, dispatch] = useReducer(
    (before: EditorState, action: Action) => edit(setup, before, action),
    props.initial,
    (initial) => startEditing(setup, initial),
  );
  const [raw, setRaw] = useState(false);
  const [unfolded, setUnfolded] = useState<number[]>([]);
  const [decline, setDecline] = useState<Decline | null>(null);
  const { work } = state;
  const { step, part } = work.cursor;
  const missing = missingFrom(setup, work);

  const reported = useRef(work);
  useLayoutEffect(() => {
    if (reported.current !== work) onChange?.(work);
    reported.current = work;
  });

  // The focus follows the cursor: a screen reader reads the step there, and Page Down scrolls the steps.
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (state.typing || document.activeElement?.closest("input, textarea, select, dialog")) return;
    root.current?.querySelector<HTMLElement>(".step[aria-current]")?.focus({ preventScroll: true });
  }, [step, part, state.typing]);

  const onGoTo = useCallback(
    (to: number) => dispatch({ type: "select", at: { step: to, part: "step" } }),
    [],
  );
  const does = (action: Action) => (): void => dispatch(action);
  const keys: KeyMap = {
    ...Object.fromEntries(
      Array.from({ length: 9 }, (_, choice) => [choice + 1, does({ type: "choose", choice })]),
    ),
    ...(part === "step" &&
      Object.fromEntries(rules.tags.map((tag, at) => [tagKey(at), does({ type: "tag", tag })]))),
    // 0 stands for ↓ on the number pad, whose keys always count as digits.
    0: takesSeveral(part) || part === "link" ? does({ type: "move", by: 1 }) : undefined,
    ArrowUp: does({ type: "move", by: -1 }),
    ArrowDown: does({ type: "move", by: 1 }),
    ArrowLeft: does({ type: "move", by: -1, everyStop: true }),
    ArrowRight: does({ type: "move", by: 1, everyStop: true }),
    ...jumpKeys(task, step, onGoTo),
    a: rules.bulkRating ? does({ type: "bulk" }) : undefined,
    l: rules.links ? does({ type: "correct" }) : undefined,
    n: does({ type: "find-missing" }),
    z: does({ type: "undo" }),
    f: does({ type: "unsure" }),
    c: does({ type: "open", field: "comment" }),
    w: does({ type: "open", field: "written" }),
    r: () => setRaw(!raw),
    e: () =>
      setUnfolded(unfolded.includes(step) ? unfolded.filter((each) => each !== step) : [...unfolded, step]),
    ...(!verdictOnly && { b: () => setDecline("bad_problem"), q: () => setDecline("give_up") }),
    Enter: missing ? does({ type: "find-missing" }) : () => busy || onSubmit(labelsOf(setup, work)),
    ...props.keys,
  };
  useKeys(keys);

  const outline = useOutline(hasOutline(task));
  const side = (
    <>
      {!verdictOnly && <DeclineButtons onDecline={setDecline} />}
      {aside}
      {outline && (
        <outline.Outline onHide={setHidden} answerStep={task.answerStep} {...{ setup, work, dispatch }} />
      )}
    </>
  );
  const footer = <EditorFooter {...{ setup, work, missing, raw, submitLabel, busy, keys, dispatch }} />;
  return (
    <div ref={root} className="editor">
      <TaskLayout aside={side} {...{ task, raw, footer, onGoTo }}>
        <EditorSteps answerStep={task.answerStep} {...{ setup, state, raw, unfolded, below, dispatch }} />
      </TaskLayout>
      <p className="visually-hidden" aria-live="polite" aria-atomic>
        {state.announcement}
      </p>
      {decline && (
        <DeclineDialog
          decline={decline}
          hint={declineHint}
          reason={props.initial?.reason}
          onClose={() => setDecline(null)}
          onConfirm={(reason) => onSubmit({ ...labelsOf(setup, work, decline), reason })}
        />
      )}
    </div>
  );
}
