import type { Invitations, Person } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { ConfirmButton } from "../../components/confirm-button.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useMe } from "../../lib/queries.ts";
import { LEAVING_ADMIN, RoleField } from "./role-field.tsx";

export function PersonActions({
  person: { name: person, account, role },
  onLinks,
}: {
  person: Person;
  onLinks: (links: Invitations) => void;
}): ReactElement | null {
  const name = useProjectName();
  const reset = useAction("POST /people/{person}/reset", onLinks);
  const change = useAction("PATCH /people/{person}");
  const remove = useAction("DELETE /projects/{name}/people/{person}");
  const [newRole, setNewRole] = useState(role);
  // Changing the role of someone with no password replaces their link.
  const changeRole = useAction(
    "POST /projects/{name}/people",
    (links) => links.people[0]?.oneTime && onLinks(links),
  );
  const me = useMe();
  if (person === me.name || (role === "admin" && !me.isAdmin)) return null;
  return (
    <div className="row">
      {account !== "disabled" && (
        <ConfirmButton
          compact
          label="Change role"
          title={`Change the role of ${person}?`}
          onConfirm={() => changeRole.mutateAsync({ name, body: { names: [person], role: newRole } })}
        >
          <RoleField label="New role" value={newRole} onChange={setNewRole} />
          {role === "admin" && <p>{LEAVING_ADMIN}</p>}
          {role !== "admin" && newRole === "admin" && (
            <p>
              If a manager made their account, its password and tokens stop working, and you get a new link
              for them.
            </p>
          )}
        </ConfirmButton>
      )}
      {me.isAdmin && account === "disabled" && (
        <ConfirmButton
          compact
          label="Enable"
          title={`Enable ${person}?`}
          onConfirm={() => change.mutateAsync({ person, body: { disabled: false } })}
        >
          <p>Their password and API tokens work again.</p>
        </ConfirmButton>
      )}
      {me.isAdmin && account !== "disabled" && (
        <>
          <ConfirmButton
            compact
            label="New link"
            title={`Make a new link for ${person}?`}
            onConfirm={() => reset.mutateAsync({ person })}
          >
            <p>Their password, sign-ins, API tokens and any earlier link stop working.</p>
          </ConfirmButton>
          <ConfirmButton
            compact
            danger
            label="Disable"
            title={`Disable ${person}?`}
            onConfirm={() => change.mutateAsync({ person, body: { disabled: true } })}
          >
            <p>
              They are signed out of every project, and the solutions that they hold go back to the queue.
              Their labels are kept.
            </p>
          </ConfirmButton>
        </>
      )}
      {role !== "admin" && (
        <ConfirmButton
          compact
          danger
          label="Remove"
          title={`Take ${person} off this project?`}
          onConfirm={() => remove.mutateAsync({ name, person })}
        >
          <p>
            The solutions that they hold go back to the queue. Their labels, and their place on other
            projects, are kept.
          </p>
        </ConfirmButton>
      )}
    </div>
  );
}
