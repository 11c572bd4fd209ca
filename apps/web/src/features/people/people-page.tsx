import { type AnnotatorStatus, capitalised, type Invitations, type Person } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { Badge } from "../../components/badge.tsx";
import { Card } from "../../components/card.tsx";
import { Page } from "../../components/page.tsx";
import { PersonName } from "../../components/person-name.tsx";
import { Loaded } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { STATUS_TONES } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { formatAge } from "../../lib/time.ts";
import { InvitationLinks } from "./invitation-links.tsx";
import { InviteForm } from "./invite-form.tsx";
import { JoinLinkCard } from "./join-link-card.tsx";
import { PersonActions } from "./person-actions.tsx";

const ACCOUNTS: Record<Person["account"], ReactElement> = {
  invited: <Badge tone="info">Invited</Badge>,
  ready: <Badge tone="good">Joined</Badge>,
  disabled: <Badge tone="bad">Disabled</Badge>,
};

const STATUSES: Record<AnnotatorStatus, string> = {
  screening: "In screening",
  failed: "Failed exam",
  active: "May label",
  warned: "May label",
  paused: "Paused",
};

export function PeoplePage(): ReactElement {
  const name = useProjectName();
  const people = useApi("GET /projects/{name}/people", { name });
  const [links, showLinks] = useState<Invitations | null>(null);
  return (
    <Page title="People">
      <Card title="Invite">
        <InviteForm onLinks={showLinks} />
      </Card>
      {links && <InvitationLinks invitations={links} onClose={() => showLinks(null)} />}
      <JoinLinkCard />
      <Card title="Members">
        <Loaded query={people}>
          {(rows) => (
            <Table
              label="Members"
              rows={rows}
              rowKey={(row) => row.name}
              columns={[
                { title: "Name", cell: (row) => <PersonName {...row} /> },
                { title: "Role", cell: (row) => capitalised(row.role) },
                {
                  title: "Status",
                  cell: ({ name: person, account, status }) => (
                    <div className="row">
                      {ACCOUNTS[account]}
                      {status && (
                        <Link to="/projects/$name/quality/$person" params={{ name, person }}>
                          <Badge tone={STATUS_TONES[status]}>{STATUSES[status]}</Badge>
                        </Link>
                      )}
                    </div>
                  ),
                },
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
