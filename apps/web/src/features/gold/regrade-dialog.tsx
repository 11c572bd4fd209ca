import { capitalised, type GoldEdit, plural } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Badge } from "../../components/badge.tsx";
import { ConflictNotice, isStale } from "../../components/conflict-notice.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { Checkbox } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { Loaded } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { STATUS_TONES } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useApi } from "../../lib/queries.ts";

interface RegradeDialogProps {
  id: string;
  edit: Pick<GoldEdit, "verdict" | "use" | "retired">;
  /** The gold as the editor showed it. */
  basedOn: GoldEdit["basedOn"];
  /** Drops the edit, and shows the gold as it now is. */
  onReload: () => void;
  onDone: () => unknown;
  onClose: () => void;
}

/** Shows whose status an edit would change, before it is made. */
export function RegradeDialog({
  id,
  edit,
  basedOn,
  onReload,
  onDone,
  onClose,
}: RegradeDialogProps): ReactElement {
  const name = useProjectName();
  const [enforce, setEnforce] = useState(false);
  const preview = useApi(
    "PATCH /projects/{name}/gold/{id}",
    { name, id, body: { ...edit, dryRun: true } },
    { gcTime: 0 },
  );
  const save = useAction("PATCH /projects/{name}/gold/{id}", onDone);
  return (
    <Dialog title={edit.retired ? "Retire this gold?" : "Save this gold?"} onClose={onClose}>
      <Form
        action={save}
        submit={edit.retired ? "Retire" : "Save"}
        onCancel={onClose}
        refusal={isStale(save.error) && <ConflictNotice action={save} onKeepTheirs={onReload} />}
        onSubmit={() => preview.data && save.mutate({ name, id, body: { ...edit, basedOn, enforce } })}
      >
        <Loaded query={preview}>
          {({ regraded, changes }) => (
            <>
              <p>
                {edit.retired
                  ? "It will not be served again, and its answers will count for nothing."
                  : `${plural(regraded, "answer")} will be graded differently.`}{" "}
                {changes.length === 0 && "Nobody's status will change."}
              </p>
              {changes.length > 0 && (
                <Table
                  label="Changes of status"
                  rows={changes}
                  rowKey={(row) => row.name}
                  columns={[
                    { title: "Name", cell: (row) => <strong>{row.name}</strong> },
                    {
                      title: "Now",
                      cell: (row) => <Badge tone={STATUS_TONES[row.from]}>{capitalised(row.from)}</Badge>,
                    },
                    {
                      title: "After",
                      cell: (row) => <Badge tone={STATUS_TONES[row.to]}>{capitalised(row.to)}</Badge>,
                    },
                    {
                      title: "When",
                      untitled: true,
                      cell: (row) =>
                        row.needsConsent && <span className="muted small">only on your word</span>,
                    },
                  ]}
                />
              )}
              {changes.some((change) => change.needsConsent) && (
                <Checkbox
                  label="Pause or fail these people too"
                  checked={enforce}
                  onChange={setEnforce}
                  hint="Otherwise they go on working. Someone over the limit is paused at their next miss."
                />
              )}
            </>
          )}
        </Loaded>
      </Form>
    </Dialog>
  );
}
