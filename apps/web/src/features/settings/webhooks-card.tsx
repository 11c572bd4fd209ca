import type { ReactElement } from "react";
import { Badge } from "../../components/badge.tsx";
import { Button } from "../../components/button.tsx";
import { Card } from "../../components/card.tsx";
import { ErrorNotice, Notice } from "../../components/notice.tsx";
import { Loaded } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import type { ApiOutput } from "../../lib/api.ts";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useApi } from "../../lib/queries.ts";
import { formatMoment } from "../../lib/time.ts";

type Delivery = ApiOutput<"GET /projects/{name}/webhooks">["deliveries"][number];

export function WebhooksCard(): ReactElement {
  const name = useProjectName();
  const query = useApi(
    "GET /projects/{name}/webhooks",
    { name },
    { refetchInterval: ({ state }) => !!state.data?.webhooks.length && 2000 },
  );
  const resend = useAction("POST /projects/{name}/deliveries/{id}/resend");
  return (
    <Card title="Webhooks">
      <ErrorNotice error={resend.error} />
      <Loaded query={query}>
        {({ webhooks, deliveries }) => (
          <>
            {webhooks.length === 0 ? (
              <p className="muted">
                To tell a pipeline when work is done, run <code>stepmark webhook add</code> on the server.
              </p>
            ) : (
              <p>
                Events go to {webhooks.map((each) => `${each.name} (${each.host})`).join(", ")}.
                {deliveries.length === 0 && " There has been none yet."}
              </p>
            )}
            {webhooks
              .filter(({ disabled }) => disabled)
              .map((each) => (
                <Notice
                  key={each.name}
                  tone="warn"
                  title={`${each.name} answered 410, so it is sent nothing more.`}
                >
                  To start it again, add it again on the command line.
                </Notice>
              ))}
            {deliveries.length > 0 && (
              <Table
                label="Recent deliveries"
                rows={deliveries}
                rowKey={(row) => row.id}
                columns={[
                  { title: "Event", fit: "nowrap", cell: (row) => <code>{row.type}</code> },
                  { title: "To", cell: (row) => row.webhook },
                  { title: "When", fit: "nowrap", cell: (row) => formatMoment(row.createdAt) },
                  { title: "Attempts", fit: "end", cell: (row) => row.attempts },
                  { title: "Result", fit: "fill", cell: result },
                ]}
                actions={({ id, attempts }) => (
                  <Button compact onClick={() => resend.mutate({ name, id })}>
                    {attempts > 0 ? "Send again" : "Send now"}
                  </Button>
                )}
              />
            )}
          </>
        )}
      </Loaded>
    </Card>
  );
}

function result({ deliveredAt, dueAt, outcome }: Delivery): ReactElement {
  if (deliveredAt) return <Badge tone="good">Delivered</Badge>;
  return (
    <>
      {dueAt ? <Badge tone="warn">Waiting</Badge> : <Badge tone="bad">Given up</Badge>} {outcome}{" "}
      {dueAt && `It will be sent at ${formatMoment(dueAt)}.`}
    </>
  );
}
