import { capitalised, type Invitations, type Person, type Role } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Badge } from "../../components/badge.tsx";
import { Card } from "../../components/card.tsx";
import { Select, TextField } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { Page } from "../../components/page.tsx";
import { Loaded } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useApi } from "../../lib/queries.ts";
import { formatAge } from "../../lib/time.ts";
import { InvitationLinks } from "./invitation-links.tsx";
import { PersonActions } from "./person-actions.tsx";

const ROLE_NAMES: Record<Role, string> = {
  annotator: "Annotator: labels solutions",
  reviewer: "Reviewer: also settles disagreements",
  admin: "Admin: runs every project",
};

const ACCOUNTS: Record<Person["account"], ReactElement> = {
  invited: <Badge tone="info">Invited</Badge>,
  ready: <Badge tone="good">Joined</Badge>,
  disabled: <Badge tone="bad">Disabled</Badge>,
};

export function PeoplePage(): ReactElement {
  const name = useProjectName();
  const people = useApi("GET /projects/{name}/people", { name });
  const [names, setNames] = useState("");
  const [role, setRole] = useState<Role>("annotator");
  const [links, showLinks] = useState<Invitations | null>(null);
  const invite = useAction("POST /projects/{name}/people", (invitations) => {
    showLinks(invitations);
    setNames("");
  });
  return (
    <Page title="People">
      <Card title="Invite">
        <Form
          action={invite}
          submit="Invite"
          onSubmit={() =>
            invite.mutate({ name, body: { role, names: names.split(",").filter((each) => each.trim()) } })
          }
        >
          <div className="columns">
            <TextField
              label="Names"
              hint="Separate several with commas. Naming a member again changes their role."
              required
              autoComplete="off"
              value={names}
              onChange={(event) => setNames(event.target.value)}
            />
            <Select label="Role" value={role} options={ROLE_NAMES} onChange={setRole} />
          </div>
        </Form>
      </Card>
      {links && <InvitationLinks invitations={links} onClose={() => showLinks(null)} />}
      <Card title="Members">
        <Loaded query={people}>
          {(rows) => (
            <Table
              label="Members"
              rows={rows}
              rowKey={(row) => row.name}
              columns={[
                { title: "Name", cell: (row) => <strong>{row.name}</strong> },
                { title: "Role", cell: (row) => capitalised(row.role) },
                { title: "Account", cell: (row) => ACCOUNTS[row.account] },
                {
                  title: "Last seen",
                  fit: "nowrap",
                  cell: (row) => (row.lastSeenAt ? formatAge(row.lastSeenAt) : "–"),
                },
                {
                  title: "Id in exports",
                  fit: "nowrap",
                  cell: (row) => <code title={row.labeler}>{row.labeler.slice(0, 8)}…</code>,
                },
              ]}
              actions={(row) => <PersonActions person={row} onLinks={showLinks} />}
            />
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
