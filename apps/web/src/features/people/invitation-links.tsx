import { describeReset, type Invitations } from "@stepmark/core";
import type { ReactElement } from "react";
import { CopyField } from "../../components/copy-field.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { Notice } from "../../components/notice.tsx";

export function InvitationLinks({
  invitations,
  onClose,
}: {
  invitations: Invitations;
  onClose: () => void;
}): ReactElement {
  return (
    <Dialog wide title="Send each person their link" onClose={onClose}>
      <p className="muted">
        A link works once, for seven days, and is not shown again. Whoever opens it gets the account.
      </p>
      {invitations.warning && (
        <Notice tone="warn" title="Nobody on another machine can open these links.">
          {invitations.warning}
        </Notice>
      )}
      {invitations.people.map(({ name, link, oneTime, resetFor }) => (
        <div key={name} className="field">
          <span>
            <strong>{name}</strong>{" "}
            {!oneTime && <span className="muted">has an account already, and signs in as usual</span>}
          </span>
          {resetFor && (
            <Notice tone="warn" title={`${name} needs this link to get back in.`}>
              {describeReset(name, resetFor)}
            </Notice>
          )}
          <CopyField label={`Link for ${name}`} value={link} />
        </div>
      ))}
    </Dialog>
  );
}
