import type { ReactElement } from "react";
import { Button } from "../../components/button.tsx";
import { Notice } from "../../components/notice.tsx";
import { Excerpt } from "../../components/rich-text/rich-text.tsx";
import { Loaded } from "../../components/states.tsx";
import { useApi } from "../../lib/queries.ts";
import { compareDrafts, compareLabels } from "./compare-labels.ts";
import { Differences } from "./differences.tsx";
import type { QueuedSubmit } from "./outbox.ts";
import type { Session } from "./session.ts";

/** A submit for a task that had been rated or submitted somewhere else. Both are kept until the annotator chooses. */
export function SubmitConflict({ session, entry }: { session: Session; entry: QueuedSubmit }): ReactElement {
  const stored = useApi("GET /assignments/{id}", { id: entry.id }, { gcTime: 0 });
  const isFinal = entry.stage === "screening" || entry.stage === "practice";
  const actions = stored.data && (
    <>
      <Button compact onClick={() => session.resolveRefused(entry, "remove")}>
        Keep the saved one
      </Button>
      {!isFinal && (
        <Button compact onClick={() => session.resolveRefused(entry, "sendAgain", stored.data.revision)}>
          Replace it with this one
        </Button>
      )}
    </>
  );
  return (
    <Notice
      tone="bad"
      title={`${entry.refusal} ${isFinal ? "The first answer is the one that counts." : "Choose which labels to keep."}`}
      actions={actions}
    >
      <Excerpt text={entry.problem} />
      <Loaded query={stored}>
        {({ labels, assignment: { draft } }) => (
          <Differences
            rows={
              labels
                ? compareLabels(labels, entry.submission)
                : draft
                  ? compareDrafts(draft, entry.submission)
                  : []
            }
          />
        )}
      </Loaded>
    </Notice>
  );
}
