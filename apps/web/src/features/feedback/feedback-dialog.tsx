import { describeAccepted, describeSteps, type Feedback, type FeedbackEntry } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { ComparedView } from "../../components/compared-view.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { TextField } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { Notice } from "../../components/notice.tsx";
import { RichText } from "../../components/rich-text/rich-text.tsx";
import { Loaded } from "../../components/states.tsx";
import { DiscardDialog, UnsavedWork } from "../../components/unsaved-work.tsx";
import { useAction, useApi } from "../../lib/queries.ts";

export function FeedbackDialog({
  entry,
  onClose,
}: {
  entry: FeedbackEntry;
  onClose: () => void;
}): ReactElement {
  const { id } = entry;
  const query = useApi("GET /assignments/{id}/feedback", { id });
  const object = useAction("POST /assignments/{id}/contest", onClose);
  const [typed, setTyped] = useState(false);
  const [leaving, setLeaving] = useState(false);
  return (
    <Dialog wide title="Your ratings and the verdict" onClose={typed ? () => setLeaving(true) : onClose}>
      {typed && <UnsavedWork what="your objection" />}
      {leaving && (
        <DiscardDialog what="your objection" onKeep={() => setLeaving(false)} onDiscard={onClose} />
      )}
      <Loaded query={query}>
        {(feedback) => (
          <>
            <Contest {...{ entry, feedback }} />
            <ComparedView compared={feedback} who="You" />
            {!entry.agreed && !entry.contest && (
              <details>
                <summary>I think that the verdict is wrong</summary>
                <Form
                  action={object}
                  submit="Contest it"
                  onSubmit={(value) => object.mutate({ id, body: { note: value("note") } })}
                >
                  <TextField
                    label="Why"
                    name="note"
                    required
                    maxLength={5000}
                    onChange={({ target }) => setTyped(target.value.trim() !== "")}
                    hint="Someone will look at it again. You can contest a verdict once."
                  />
                </Form>
              </details>
            )}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

/** What was said in a contest, in order, apart from the explanation that stands, which is shown under it. */
function Contest({
  entry,
  feedback: { contest, verdict },
}: {
  entry: FeedbackEntry;
  feedback: Feedback;
}): ReactElement | null {
  if (!contest) return null;
  const { contested, note, reply } = contest;
  const wrong = contested?.negativeSteps ?? [];
  const changed = contested && JSON.stringify(contested) !== JSON.stringify(verdict);
  return (
    <Notice tone={entry.agreed || entry.withdrawn ? "good" : "plain"} title={outcomeOf(entry)}>
      {changed && (
        <RichText
          text={`**The first verdict was ${wrong.length > 1 ? describeSteps(wrong) : describeAccepted(contested.firstErrors)}.** ${contested.explanation}`}
        />
      )}
      <RichText text={`**You wrote:** ${note}`} />
      {reply && reply !== verdict.explanation && <RichText text={`**The reviewer wrote:** ${reply}`} />}
    </Notice>
  );
}

function outcomeOf({ contest, agreed, withdrawn }: FeedbackEntry): string {
  if (withdrawn) return "You contested the verdict below, and it no longer stands.";
  if (agreed) return "You contested the verdict, and it now agrees with you.";
  return contest === "open"
    ? "You have contested this verdict. Someone will look at it again."
    : "You contested the verdict. It was looked at again, and still differs from yours.";
}
