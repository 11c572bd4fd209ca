import { capitalised, describeAdded, type PastImport, plural } from "@stepmark/core";
import type { ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { ConfirmButton } from "../../components/confirm-button.tsx";
import { JobProgress } from "../../components/job-progress.tsx";
import { Notice } from "../../components/notice.tsx";
import { Pager, usePaging } from "../../components/pager.tsx";
import { Loaded } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useApi, useJob } from "../../lib/queries.ts";
import { formatAge } from "../../lib/time.ts";
import { TARGETS } from "./targets.ts";

const PAGE = 10;

export function PastImports(): ReactElement | null {
  const name = useProjectName();
  const query = useApi("GET /projects/{name}/imports", { name });
  const undo = useAction("POST /projects/{name}/imports/{id}/undo");
  const job = useJob<PastImport>(undo.data);
  const paging = usePaging();
  const from = paging.cursor ?? 0;
  if (query.data?.length === 0 && !job) return null;
  const undoButton = ({ id, fileName }: PastImport): ReactElement => (
    <ConfirmButton
      compact
      danger
      label="Undo"
      title={`Undo the import of ${fileName}?`}
      onConfirm={() => undo.mutateAsync({ name, id: String(id) })}
    >
      <p>
        What it added is deleted, with any scores that model runs gave it, and solutions that it moved go
        back. The undo is refused if anyone has worked on them.
      </p>
    </ConfirmButton>
  );
  return (
    <Card title="Past imports">
      <JobProgress job={job} />
      {job?.result && <Notice tone="good" title={`Undid the import of ${job.result.fileName}.`} />}
      <Loaded query={query}>
        {(past) =>
          past.length > 0 && (
            <>
              <Table
                label="Past imports"
                rows={past.slice(from, from + PAGE)}
                rowKey={(row) => row.id}
                columns={[
                  { title: "Id", cell: (row) => row.id },
                  { title: "File", cell: (row) => <strong className="file-name">{row.fileName}</strong> },
                  { title: "As", cell: (row) => TARGETS[row.as] },
                  {
                    title: "Added",
                    cell: (row) => (
                      <>
                        {capitalised(describeAdded(row))}
                        {row.queued > 0 && (
                          <p className="cell-note">Queued {plural(row.queued, "solution")}</p>
                        )}
                      </>
                    ),
                  },
                  { title: "By", cell: (row) => row.actor },
                  { title: "When", fit: "nowrap", cell: (row) => formatAge(row.at) },
                ]}
                actions={undoButton}
              />
              <Pager paging={paging} next={from + PAGE < past.length ? from + PAGE : null} />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}
