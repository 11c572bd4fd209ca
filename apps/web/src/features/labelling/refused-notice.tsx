import { useMutation } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { Button } from "../../components/button.tsx";
import { ConfirmButton } from "../../components/confirm-button.tsx";
import { Notice } from "../../components/notice.tsx";
import { Excerpt } from "../../components/rich-text/rich-text.tsx";
import type { QueuedSubmit } from "./outbox.ts";
import type { Session } from "./session.ts";

/** A submit that the server refused. It stays until the annotator edits, resends or discards it. */
export function RefusedNotice({ session, entry }: { session: Session; entry: QueuedSubmit }): ReactElement {
  const edit = useMutation({ mutationFn: () => session.reopen(entry.id) });
  // Another project's submit must be edited under that project's rules.
  const here = entry.project.toLowerCase() === session.project.toLowerCase();
  const actions = (
    <>
      {here && (
        <Button compact variant="primary" onClick={() => edit.mutate()}>
          Edit
        </Button>
      )}
      <Button compact onClick={() => session.resolveRefused(entry, "sendAgain")}>
        Send again
      </Button>
      <a
        className="button compact"
        download={`refused-${entry.id}.json`}
        href={`data:application/json,${encodeURIComponent(JSON.stringify(entry))}`}
      >
        Download
      </a>
      <ConfirmButton
        compact
        danger
        label="Discard"
        title="Discard this submit?"
        onConfirm={async () => session.resolveRefused(entry, "remove")}
      >
        <p>Its ratings are kept nowhere else, and will be lost.</p>
      </ConfirmButton>
    </>
  );
  return (
    <Notice
      tone="bad"
      title={`A submit${here ? "" : ` in ${entry.project}`} was refused: ${entry.refusal}`}
      actions={actions}
    >
      <Excerpt text={entry.problem} />
      {edit.error && <p>It could not be opened: {edit.error.message}</p>}
    </Notice>
  );
}
