import type { ReactElement } from "react";
import { Badge } from "../../components/badge.tsx";
import { Card } from "../../components/card.tsx";
import { ConfirmButton } from "../../components/confirm-button.tsx";
import { CopyField } from "../../components/copy-field.tsx";
import { TextField } from "../../components/fields.tsx";
import { Loaded } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { useAction, useApi } from "../../lib/queries.ts";
import { formatAge } from "../../lib/time.ts";

const KINDS = { "sign-in": "Sign-in", token: "API token", "personal-link": "Personal link" };

export function Credentials(): ReactElement {
  const credentials = useApi("GET /me/credentials", {});
  const create = useAction("POST /me/tokens");
  const revoke = useAction("DELETE /me/credentials/{id}");
  const newToken = (
    <ConfirmButton
      compact
      label="New token"
      title="New API token"
      onConfirm={(value) => create.mutateAsync({ body: { label: value("label") } })}
    >
      <TextField
        label="What it is for"
        name="label"
        required
        maxLength={80}
        hint="A script that holds the token can do all that you can."
      />
    </ConfirmButton>
  );
  return (
    <Card title="Sign-ins and API tokens" actions={newToken}>
      {create.data && (
        <>
          <p>Copy the token now. It is not shown again.</p>
          <CopyField label="New API token" value={create.data.token} />
        </>
      )}
      <Loaded query={credentials}>
        {(rows) => (
          <Table
            label="Sign-ins and API tokens"
            rows={rows}
            rowKey={(row) => row.id}
            columns={[
              {
                title: "Kind",
                fit: "nowrap",
                cell: (row) => KINDS[row.kind],
              },
              { title: "Name", cell: (row) => row.label },
              {
                title: "Last used",
                fit: "nowrap",
                cell: (row) => (row.usedAt ? formatAge(row.usedAt) : "never"),
              },
            ]}
            actions={(row) =>
              row.current ? (
                <Badge tone="info">This browser</Badge>
              ) : (
                <ConfirmButton
                  compact
                  danger
                  label="Revoke"
                  title={`Revoke this ${row.kind.replace("-link", " link")}?`}
                  onConfirm={() => revoke.mutateAsync({ id: String(row.id) })}
                >
                  <p>It stops working at once.</p>
                </ConfirmButton>
              )
            }
          />
        )}
      </Loaded>
    </Card>
  );
}
