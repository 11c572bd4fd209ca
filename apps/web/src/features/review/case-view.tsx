import { WithdrawDialog } from "./withdraw-dialog.tsx";
import "./review.css";
import {
  type Decision,
  isUntouched,
  type LabellingInfo,
  plural,
  type ReviewCase,
  stopsAtError,
} from "@stepmark/core";
import { type ReactElement, type ReactNode, useCallback, useMemo, useRef, useState } from "react";
import { Badge } from "../../components/badge.tsx";
import { Button } from "../../components/button.tsx";
import type { Initial } from "../../components/editor/editor-state.ts";
import { jumpKeys } from "../../components/editor/jump-keys.ts";
import { LabelEditor } from "../../components/editor/label-editor.tsx";
import { TaskLayout } from "../../components/editor/task-layout.tsx";
import { Checkbox, TextArea } from "../../components/fields.tsx";
import { ErrorNotice } from "../../components/notice.tsx";
import { RichText } from "../../components/rich-text/rich-text.tsx";
import { UnsavedWork } from "../../components/unsaved-work.tsx";
import { blurOnEscape, type KeyMap, useKeys } from "../../lib/keys.ts";
import { REVIEW_REASON_NAMES } from "../../lib/names.ts";
import { findAgreedSteps } from "./agreed-steps.ts";
import { Remarks } from "./remarks.tsx";
import { SideBySide } from "./side-by-side.tsx";
import { useActiveTime } from "./use-active-time.ts";
import { Verdicts } from "./verdicts.tsx";

interface CaseViewProps {
  reviewed: ReviewCase;
  info: LabellingInfo;
  action: { isPending: boolean; error: Error | null };
  onDecide: (decision: Decision) => void;
  onSkip: () => void;
}

export function CaseView({ reviewed, info, action, onDecide, onSkip }: CaseViewProps): ReactElement {
  const { task, annotations, version } = reviewed;
  const {
    labels: filledIn,
    agreed,
    disputed,
  } = useMemo(
    () =>
      findAgreedSteps(
        annotations.map(({ labels }) => labels),
        task.steps.length,
      ),
    [annotations, task],
  );
  // Where the verdict is all the wrong steps, it is seldom one person's, so the case opens ready to be filled in.
  const isPartlyAgreed = agreed.size > 0 && disputed.length > 0;
  const opensFilledIn = isPartlyAgreed && !stopsAtError(info.rules.protocol) && !reviewed.correcting;
  const [mode, setMode] = useState<"compare" | "label">(opensFilledIn ? "label" : "compare");
  const [withdrawing, setWithdrawing] = useState(false);
  /** The reviewer's own labels so far, which outlast a look at the verdicts. */
  const own = useRef<Initial | undefined>(undefined);
  const [hasRated, setHasRated] = useState(false);
  const [chosen, choose] = useState<number>();
  const [note, setNote] = useState("");
  const [asGold, setAsGold] = useState(false);
  const [cursor, setCursor] = useState(() => {
    const doubted = task.steps.findIndex((_, index) =>
      annotations.some(({ labels }) => labels.steps[index]?.rating === -1 || labels.steps[index]?.unsure),
    );
    return disputed[0] ?? Math.max(0, doubted);
  });
  const noteField = useRef<HTMLTextAreaElement>(null);
  const activeMs = useActiveTime(info.idleMinutes);
  const common = (): Pick<Decision, "note" | "version" | "activeMs"> => ({
    note: note.trim() || undefined,
    version,
    activeMs: activeMs(),
  });
  const remarks = useCallback(
    (index: number) => (
      <Remarks annotations={annotations} index={index} withRatings={disputed.includes(index)} />
    ),
    [annotations, disputed],
  );

  const shared: KeyMap = {
    t: () => noteField.current?.focus(),
    g: () => setAsGold(!asGold),
    x: () => setWithdrawing(true),
    s: onSkip,
  };
  const accept = (): void => {
    if (chosen !== undefined) onDecide({ action: "accept", annotation: chosen, asGold, ...common() });
  };
  const move = (by: number) => (): void =>
    setCursor(Math.min(task.steps.length - 1, Math.max(0, cursor + by)));
  const choices = annotations
    .slice(0, 9)
    .map(({ id, firstError }, index) => [index + 1, () => firstError !== null && choose(id)]);
  const comparing: KeyMap = {
    ...Object.fromEntries(choices),
    ...shared,
    ...jumpKeys(task, cursor, setCursor),
    ArrowUp: isPartlyAgreed
      ? () => setCursor(disputed.findLast((step) => step < cursor) ?? cursor)
      : move(-1),
    ArrowDown: isPartlyAgreed ? () => setCursor(disputed.find((step) => step > cursor) ?? cursor) : move(1),
    ArrowLeft: move(-1),
    ArrowRight: move(1),
    o: () => setMode("label"),
    Enter: accept,
  };
  useKeys(mode === "compare" ? comparing : {});

  const waysOut = (
    <>
      <Button shortcut="X" onClick={shared.x}>
        Withdraw
      </Button>
      <Button shortcut="S" onClick={onSkip}>
        Skip
      </Button>
    </>
  );
  const aside: ReactNode = (
    <div className="stack">
      {(hasRated || note.trim()) && <UnsavedWork what={hasRated ? "your verdict" : "your note"} />}
      <div className="row">
        {reviewed.reason && <Badge tone="warn">{REVIEW_REASON_NAMES[reviewed.reason]}</Badge>}
        {reviewed.correcting && (
          <Badge tone="info">
            Correcting your {reviewed.state === "withdrawn" ? "withdrawal" : "verdict"}
          </Badge>
        )}
        {reviewed.isCorrect !== null && (
          <Badge>Final answer is {reviewed.isCorrect ? "right" : "wrong"}</Badge>
        )}
      </div>
      {isPartlyAgreed && (
        <p className="muted small">
          {plural(disputed.length, "step")} in dispute, and {agreed.size} agreed
          {mode === "label" && " and filled in"}. <kbd>↑</kbd> <kbd>↓</kbd> visit the disputes, and{" "}
          <kbd>←</kbd> <kbd>→</kbd> every step.
        </p>
      )}
      <Verdicts annotations={annotations} {...(mode !== "label" && { chosen, onChoose: choose })} />
      <TextArea
        ref={noteField}
        rows={2}
        label={
          <>
            Note <kbd aria-hidden>T</kbd>
          </>
        }
        hint="Those you overrule will read it. Escape leaves the field."
        value={note}
        onChange={(event) => setNote(event.target.value)}
        onKeyDown={blurOnEscape}
      />
      <Checkbox
        label={
          <>
            Also make it gold <kbd aria-hidden>G</kbd>
          </>
        }
        checked={asGold}
        onChange={setAsGold}
      />
      {withdrawing ? (
        <WithdrawDialog
          {...{ reviewed, action }}
          onClose={() => setWithdrawing(false)}
          onWithdraw={(wholeProblem) => onDecide({ action: "withdraw", wholeProblem, ...common() })}
        />
      ) : (
        <ErrorNotice error={action.error} />
      )}
      {mode === "label" && (
        <div className="row">
          <Button shortcut="Escape" onClick={() => setMode("compare")}>
            {opensFilledIn ? "Compare the verdicts" : "Back to the verdicts"}
          </Button>
          {waysOut}
        </div>
      )}
      {reviewed.referenceSolution && (
        <details>
          <summary>Reference solution</summary>
          <RichText text={reviewed.referenceSolution} />
        </details>
      )}
    </div>
  );

  if (mode === "label") {
    return (
      <LabelEditor
        verdictOnly
        {...{ task, aside }}
        rules={info.rules}
        initial={own.current ?? { ...filledIn, cursor: { step: disputed[0] ?? -1, part: "step" } }}
        agreed={isPartlyAgreed ? agreed : undefined}
        onChange={(work) => {
          own.current = work;
          setHasRated(
            work.steps.some(
              (label, step) =>
                !isUntouched(label) && JSON.stringify(label) !== JSON.stringify(filledIn.steps[step]),
            ),
          );
        }}
        below={remarks}
        busy={action.isPending}
        keys={{ ...shared, Escape: () => setMode("compare") }}
        submitLabel="Decide"
        onSubmit={(labels) => onDecide({ action: "label", labels, asGold, ...common() })}
      />
    );
  }
  const footer = (
    <>
      <div className="row">
        <Button shortcut="O" onClick={comparing.o}>
          Give my own verdict
        </Button>
        {waysOut}
      </div>
      <div className="row end">
        <span className="muted small" role="status">
          {chosen === undefined
            ? "Choose a verdict by its number"
            : `The verdict of ${annotations.find(({ id }) => id === chosen)?.name}`}
        </span>
        <Button
          variant="primary"
          shortcut="Enter"
          aria-disabled={chosen === undefined || action.isPending}
          onClick={accept}
        >
          Accept
        </Button>
      </div>
    </>
  );
  return (
    <TaskLayout onGoTo={setCursor} {...{ task, aside, footer }}>
      <SideBySide reviewed={reviewed} cursor={cursor} onSelect={setCursor} />
    </TaskLayout>
  );
}
