import { formatBytes } from "@stepmark/core";
import type { ReactElement } from "react";
import { Badge } from "../../components/badge.tsx";
import { Card } from "../../components/card.tsx";
import { ConfirmButton } from "../../components/confirm-button.tsx";
import { Table } from "../../components/table.tsx";
import { urlOf } from "../../lib/api.ts";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useApi } from "../../lib/queries.ts";
import { formatAge } from "../../lib/time.ts";

export function ExportFiles(): ReactElement | null {
  const name = useProjectName();
  const files = useApi("GET /projects/{name}/exports", { name }).data;
  const remove = useAction("DELETE /projects/{name}/exports/{id}");
  if (!files?.length) return null;
  return (
    <Card title="Exports">
      <Table
        label="Exports"
        rows={files}
        rowKey={(row) => row.id}
        columns={[
          {
            title: "File",
            cell: (row) => (
              <>
                <strong>{row.fileName}</strong>{" "}
                <Badge tone={row.name ? "good" : "plain"}>{row.name ? "Kept" : "For a day"}</Badge>
                <p className="muted small">{row.description}</p>
              </>
            ),
          },
          { title: "Made", fit: "nowrap", cell: (row) => formatAge(row.createdAt) },
          { title: "Size", fit: "end", cell: (row) => formatBytes(row.bytes) },
        ]}
        actions={({ id, fileName }) => (
          <div className="row">
            <a
              className="button compact"
              download
              href={urlOf("GET /projects/{name}/exports/{id}", { name, id })}
            >
              Download
            </a>
            <ConfirmButton
              compact
              danger
              label="Delete"
              title={`Delete ${fileName}?`}
              onConfirm={() => remove.mutateAsync({ name, id })}
            >
              <p>The labels stay in the project, but this copy of them cannot be had again.</p>
            </ConfirmButton>
          </div>
        )}
      />
    </Card>
  );
}
