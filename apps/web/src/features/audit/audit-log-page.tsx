import { capitalised } from "@stepmark/core";
import type { ReactElement } from "react";
import { Badge } from "../../components/badge.tsx";
import { Card } from "../../components/card.tsx";
import { Page } from "../../components/page.tsx";
import { Pager, usePaging } from "../../components/pager.tsx";
import { Loaded } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { formatMoment } from "../../lib/time.ts";

export function AuditLogPage(): ReactElement {
  const paging = usePaging();
  const log = useApi("GET /projects/{name}/audit-log", {
    name: useProjectName(),
    query: { before: paging.cursor },
  });
  return (
    <Page title="Audit log">
      <Card title="Newest first">
        <Loaded query={log}>
          {({ entries, next }) => (
            <>
              <Table
                label="Audit log"
                rows={entries}
                rowKey={(row) => row.id}
                columns={[
                  { title: "When", fit: "nowrap", cell: (row) => formatMoment(row.at) },
                  { title: "Who", fit: "nowrap", cell: (row) => row.actor },
                  { title: "Topic", cell: (row) => <Badge>{capitalised(row.topic)}</Badge> },
                  {
                    title: "What",
                    cell: ({ summary, detail }) => (detail?.note ? `${summary} “${detail.note}”` : summary),
                  },
                ]}
              />
              <Pager paging={paging} next={next} />
            </>
          )}
        </Loaded>
      </Card>
    </Page>
  );
}
