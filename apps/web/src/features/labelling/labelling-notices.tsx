import type { ReactElement } from "react";
import { Button } from "../../components/button.tsx";
import { NewNameLink } from "../../components/new-name-link.tsx";
import { ErrorNotice, Notice } from "../../components/notice.tsx";
import { Changes } from "../guidelines/changes.tsx";
import type { GuidelinesState } from "../guidelines/use-guidelines.ts";
import type { Panels } from "./label-page.tsx";
import { RefusedNotice } from "./refused-notice.tsx";
import type { Session, View } from "./session.ts";

interface LabellingNoticesProps {
  session: Session;
  view: View;
  guidelines: GuidelinesState;
  panels: Panels | null;
  onRead: () => void;
}

/** The notices above the task. None takes the focus, since one may appear between two key presses. */
export function LabellingNotices({
  session,
  view,
  guidelines,
  panels,
  onRead,
}: LabellingNoticesProps): ReactElement {
  const { info, queued, error, transientError, openTask } = view;
  const { news, current, earlier, markSeen } = guidelines;
  const editing = queued.find((entry) => entry.refusal && entry.id === openTask?.assignment.id);
  const earlierLabels = view.correction?.reopened.labels;
  const guidelinesActions = (
    <>
      <Button compact shortcut="G" onClick={onRead}>
        Read them
      </Button>
      <Button compact onClick={markSeen}>
        Got it
      </Button>
    </>
  );
  return (
    <>
      {queued
        .filter((entry) => entry.refusal && entry !== editing)
        .map((entry) => {
          const Refused = entry.conflict && panels ? panels.SubmitConflict : RefusedNotice;
          return <Refused key={entry.submission.submissionId} {...{ session, entry }} />;
        })}
      {openTask?.inConflict && panels && <panels.DraftConflict session={session} task={openTask} />}
      {openTask && (
        <ErrorNotice
          error={error}
          actions={error?.code === "renamed" && <NewNameLink error={error} onFollow={session.followRename} />}
        />
      )}
      {openTask && transientError && transientError.status >= 500 && (
        <Notice tone="warn" title="The server cannot save just now. Your work is kept and sent again.">
          {transientError.message}
        </Notice>
      )}
      {info?.status === "warned" && info.notice && <Notice tone="warn" title={info.notice} />}
      {view.showing === "correction" && (
        <Notice
          tone="info"
          title={
            editing ? `Editing a refused submit: ${editing.refusal}` : "You are correcting earlier work."
          }
          actions={
            <Button compact shortcut="Escape" onClick={session.dismiss}>
              Cancel
            </Button>
          }
        >
          {earlierLabels?.reason &&
            `${earlierLabels.finishReason === "give_up" ? "You gave up" : "You reported a bad problem"}: ${earlierLabels.reason}`}
        </Notice>
      )}
      {news === "unread" && openTask && (
        <Notice
          tone="info"
          title="New to this project? The guidelines say how to rate."
          actions={guidelinesActions}
        />
      )}
      {news === "changed" && (
        <Notice tone="info" title="The guidelines have changed." actions={guidelinesActions}>
          {current.data && earlier && <Changes before={earlier.text} after={current.data.text} />}
        </Notice>
      )}
    </>
  );
}
