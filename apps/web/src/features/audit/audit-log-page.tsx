import { capitalised } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import type { ReactElement, ReactNode } from "react";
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
                    cell: ({ topic, summary, detail }) => (
                      <>
                        {topic === "gold" || topic === "review" ? <Linked summary={summary} /> : summary}
                        {detail?.note ? ` “${detail.note}”` : null}
                      </>
                    ),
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

/** A summary in which each "gold 12" and "solution 12" leads to its page. */
function Linked({ summary }: { summary: string }): ReactNode {
  const name = useProjectName();
  return summary.split(/\b((?:gold|solution) \d+)/i).map((part, index) => {
    if (index % 2 === 0) return part;
    const [kind = "", id = ""] = part.toLowerCase().split(" ");
    return (
      <Link
        key={index}
        to={kind === "gold" ? "/projects/$name/gold/$id" : "/projects/$name/solutions/$id"}
        params={{ name, id }}
      >
        {part}
      </Link>
    );
  });
}
