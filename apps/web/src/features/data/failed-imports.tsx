import type { ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { withoutFlags } from "../../components/notice.tsx";
import { Table } from "../../components/table.tsx";
import { useJobsOnPage } from "../../lib/followed-jobs.ts";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { formatAge } from "../../lib/time.ts";

export function FailedImports(): ReactElement | null {
  const query = { kind: "import", state: "failed", preview: false } as const;
  const { data = [] } = useApi("GET /projects/{name}/jobs", { name: useProjectName(), query });
  const onPage = useJobsOnPage();
  const failed = data.filter(({ id }) => !onPage.includes(id));
  if (failed.length === 0) return null;
  return (
    <Card title="Failed imports">
      <Table
        label="Failed imports"
        rows={failed}
        rowKey={(row) => row.id}
        columns={[
          { title: "File", cell: (row) => <strong className="file-name">{row.fileName}</strong> },
          {
            title: "Why",
            cell: (row) => <p className="lines small">{withoutFlags(row.error?.message)}</p>,
          },
          { title: "By", fit: "nowrap", cell: (row) => row.actor },
          { title: "When", fit: "nowrap", cell: (row) => formatAge(row.createdAt) },
        ]}
      />
    </Card>
  );
}
