import { formatNumber, type JoinLinkView } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Button } from "../../components/button.tsx";
import { Card } from "../../components/card.tsx";
import { ConfirmButton } from "../../components/confirm-button.tsx";
import { CopyField } from "../../components/copy-field.tsx";
import { Notice } from "../../components/notice.tsx";
import { Loaded } from "../../components/states.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useApi } from "../../lib/queries.ts";
import { formatMoment } from "../../lib/time.ts";
import { JoinLinkForm } from "./join-link-form.tsx";

export function JoinLinkCard(): ReactElement {
  const name = useProjectName();
  const query = useApi("GET /projects/{name}/join-link", { name });
  const revoke = useAction("DELETE /projects/{name}/join-link");
  // Null once the form has been closed, when the focus goes back to the button that opened it.
  const [editing, edit] = useState<{ link: JoinLinkView | null } | null>();
  const link = query.data?.link;
  const actions = query.data && !editing && (
    <>
      <Button compact autoFocus={editing === null} onClick={() => edit(query.data)}>
        {link ? "Edit" : "Make a join link"}
      </Button>
      {link && (
        <ConfirmButton
          compact
          danger
          label="Revoke"
          title="Revoke the join link?"
          onConfirm={() => revoke.mutateAsync({ name })}
        >
          <p>Nobody else can join by it. Those who have joined stay, and still get their completion codes.</p>
        </ConfirmButton>
      )}
    </>
  );
  return (
    <Card title="Join link" actions={actions}>
      {editing ? (
        <JoinLinkForm link={editing.link} onClose={() => edit(null)} />
      ) : (
        <Loaded query={query}>
          {() =>
            link ? (
              <CurrentLink {...link} />
            ) : (
              <p className="muted">
                For a crowd, such as a study on Prolific. People join with no invitation or password.
              </p>
            )
          }
        </Loaded>
      )}
    </Card>
  );
}

function CurrentLink({
  url,
  joined,
  maxPeople,
  expiresAt,
  completionCodes,
  warning,
}: JoinLinkView): ReactElement {
  return (
    <>
      {warning && (
        <Notice tone="warn" title="Nobody on another machine can open this link.">
          {warning}
        </Notice>
      )}
      <CopyField label="Address to join by" value={url} />
      <p>
        {formatNumber(joined)} of {formatNumber(maxPeople)} places are taken. It{" "}
        {expiresAt > Date.now() ? "ends" : "ended"} {formatMoment(expiresAt)}.
        {completionCodes && " Give it to Prolific as the study's URL."}
      </p>
    </>
  );
}
