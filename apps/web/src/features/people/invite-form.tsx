import type { Invitations, Role } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Dialog } from "../../components/dialog.tsx";
import { TextField } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { ApiError } from "../../lib/api.ts";
import { useProjectName } from "../../lib/project.ts";
import { useAction } from "../../lib/queries.ts";
import { LEAVING_ADMIN, RoleField } from "./role-field.tsx";

export function InviteForm({ onLinks }: { onLinks: (links: Invitations) => void }): ReactElement {
  const name = useProjectName();
  const [names, setNames] = useState("");
  const [role, setRole] = useState<Role>("annotator");
  const invite = useAction("POST /projects/{name}/people", (invitations) => {
    onLinks(invitations);
    setNames("");
  });
  const send = (changeRoles: boolean): void =>
    invite.mutate({
      name,
      body: { role, changeRoles, names: names.split(",").filter((each) => each.trim()) },
    });
  const changes =
    invite.error instanceof ApiError && invite.error.code === "role-change" ? invite.error.message : null;
  return (
    <>
      <Form action={changes ? undefined : invite} submit="Invite" onSubmit={() => send(false)}>
        <div className="columns">
          <TextField
            label="Names"
            name="names"
            hint="Separate several with commas."
            required
            autoComplete="off"
            value={names}
            onChange={(event) => setNames(event.target.value)}
          />
          <RoleField value={role} onChange={setRole} />
        </div>
      </Form>
      {changes && (
        <Dialog title="Change their role?" onClose={invite.reset} unasked>
          <Form submit="Change the role" onSubmit={() => send(true)} onCancel={invite.reset}>
            {changes.split("\n").map((change) => (
              <p key={change}>{change}</p>
            ))}
            {changes.includes(" is an admin") && <p className="muted">{LEAVING_ADMIN}</p>}
          </Form>
        </Dialog>
      )}
    </>
  );
}
