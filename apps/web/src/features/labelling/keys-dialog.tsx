import type { LabellingInfo, Task } from "@stepmark/core";
import { buildsPaths, hasImages } from "@stepmark/core";
import type { ReactElement } from "react";
import { Dialog } from "../../components/dialog.tsx";
import { hasOutline } from "../../components/editor/landmarks.ts";
import { useKeys } from "../../lib/keys.ts";
import type { View } from "./session.ts";

type Line = [keys: string, does: string];

function groupsFor(info: LabellingInfo | null, task: Task | undefined): Record<string, Line[]> {
  const rules = info?.rules;
  const isTrace = task?.steps.some((step) => step.role !== undefined);
  const only = (applies: unknown, line: Line): Line[] => (applies ? [line] : []);
  const asksMore =
    rules && (rules.rubric.length > 0 || rules.issues.length > 0 || rules.severity || rules.outcome);
  const more: Line[] = [
    ["1 … 9", "Answer the rubric, issues, severity or outcome that the cursor is on"],
    ["↓ 0", "Go on from the rubric or the issues"],
  ];
  const path: Line[] = [
    ["Enter", "Go on from the candidate, or submit at a final answer"],
    ["W", "Write the step, when no candidate is positive"],
    ["M", "Ask the model again, or past an answer that is not final"],
    ["Z", "Undo, back along the path"],
  ];
  return {
    ...(rules && buildsPaths(rules.protocol) && { "Build a path": path }),
    Rate: [
      ["1", "Positive: correct, and makes progress"],
      ["2", "Neutral: correct, but makes no progress"],
      ["3", "Negative: anything else"],
      ...only(rules?.bulkRating, ["A", "Rate every unrated step up to this one positive"]),
      ...(asksMore ? more : []),
      ["Z", "Undo"],
      ["Enter", "Submit, or go to what is missing"],
    ],
    "Say more": [
      ...only(rules?.links, ["L", "Rate the step positive, as the correction of an earlier error"]),
      ...only(rules?.links, ["↓ 0", "Keep the link that is preselected. A digit chooses another"]),
      ...only(rules?.tags.length, ["4 … 9", "Tag the step, before you rate it"]),
      ["F", "Flag the step as unsure, before you rate it"],
      ["C", "Comment on the step, before you rate it"],
      ["W", "Write a correct step in place of a negative one"],
      ...only(info?.hasModel, ["M", "Ask the model again for alternatives, if it failed"]),
      ["B", "Report a bad problem"],
      ["Q", "Give up"],
    ],
    Move: [
      ["↑ ↓", "Previous or next step"],
      ...only(isTrace || asksMore || rules?.links, [
        "← →",
        "The same, stopping also at a trace's context and a positive step's rubric or link",
      ]),
      ["Home End", "First or last step"],
      ["J K", "Next or previous turn, such as “Wait”, a check or the reply"],
      ...only(task?.answerStep !== undefined, ["V", "Where the final answer first appears"]),
      ["N", "Go to what still needs an answer"],
      ["PgUp PgDn", "Scroll the steps"],
    ],
    Look: [
      ["R", "Show or hide the raw text"],
      ["E", "Expand or fold the step's long output"],
      ...only(task && hasOutline(task), ["/", "Search the steps, folded output included"]),
      ...only(task?.patch, ["P", "The final patch"]),
      ...only(task?.tools, ["D", "The tools' definitions"]),
      ...only(task && hasImages(task), ["I", "Zoom into the pictures"]),
      ["G", "Guidelines"],
      ["H", "History, where you can correct a submission"],
      ["T", "Your time"],
      ["?", "These keys"],
    ],
  };
}

export function KeysDialog({ view, onClose }: { view: View; onClose: () => void }): ReactElement {
  useKeys({ "?": onClose, Escape: onClose }, { inDialog: true });
  return (
    <Dialog title="Keys" wide onClose={onClose}>
      <div className="columns key-groups">
        {Object.entries(groupsFor(view.info, view.correction?.assignment ?? view.claimedTasks[0])).map(
          ([title, lines]) => (
            <section key={title}>
              <h3 className="eyebrow">{title}</h3>
              <dl>
                {lines.map(([keys, does]) => (
                  <div key={keys}>
                    <dt>
                      {keys.split(" ").map((key) => (key === "…" ? " to " : <kbd key={key}>{key}</kbd>))}
                    </dt>
                    <dd>{does}</dd>
                  </div>
                ))}
              </dl>
            </section>
          ),
        )}
      </div>
      <p className="muted small">
        The digits also work on the number pad, and without Shift on an AZERTY keyboard. Feedback appears in
        the top bar once there is some, which for hidden gold is in batches.
      </p>
    </Dialog>
  );
}
