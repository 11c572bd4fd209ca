import { capitalised, type GoldEdit, plural } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Badge } from "../../components/badge.tsx";
import { ConflictNotice } from "../../components/conflict-notice.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { Checkbox } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { Notice } from "../../components/notice.tsx";
import { Loaded } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { isStale } from "../../lib/api.ts";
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
  const [keepHeld, setKeepHeld] = useState(false);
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
        onSubmit={() =>
          preview.data && save.mutate({ name, id, body: { ...edit, basedOn, enforce, keepHeld } })
        }
      >
        <Loaded query={preview}>
          {({ regraded, changes, shortfall }) => (
            <>
              <p>
                {edit.retired
                  ? "It will not be served again, and its answers will count for nothing."
                  : `${plural(regraded, "answer")} will be graded differently.`}{" "}
                {changes.length === 0 && "Nobody's status will change."}
              </p>
              {shortfall && (
                <Notice
                  tone="warn"
                  title={`That leaves ${plural(shortfall.questions, "screening question")}, and an exam needs ${shortfall.needed}.`}
                >
                  Nobody can begin one until you add questions, or shorten the exam in Settings.
                </Notice>
              )}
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
                      cell: (row) => (
                        <span className="muted small">
                          {row.needsConsent && "only on your word"}
                          {row.releases &&
                            `${plural(row.releases, "held annotation")} will ${keepHeld ? "stay held" : "count again"}`}
                        </span>
                      ),
                    },
                  ]}
                />
              )}
              {changes.some((change) => change.needsConsent) && (
                <Checkbox
                  label="Pause or fail these people too"
                  checked={enforce}
                  onChange={setEnforce}
                  hint="Otherwise they go on working. Someone over the limit is paused at their next miss, and someone in mid-exam starts a new one."
                />
              )}
              {changes.some((change) => change.releases) && (
                <Checkbox
                  label="Keep their held work held"
                  checked={keepHeld}
                  onChange={setKeepHeld}
                  hint="You can release it or have it relabelled later, from their page."
                />
              )}
            </>
          )}
        </Loaded>
      </Form>
    </Dialog>
  );
}
