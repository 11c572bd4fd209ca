import type { FeedbackEntry } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Badge } from "../../components/badge.tsx";
import { Button } from "../../components/button.tsx";
import { Card } from "../../components/card.tsx";
import { ComparedView } from "../../components/compared-view.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { TextField } from "../../components/fields.tsx";
import { Form } from "../../components/form.tsx";
import { MyWorkPage } from "../../components/my-work-page.tsx";
import { Excerpt } from "../../components/rich-text/rich-text.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { verdictName } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { useAction, useApi } from "../../lib/queries.ts";

const SOURCES: Record<FeedbackEntry["from"], string> = {
  screening: "Screening",
  gold: "Hidden gold",
  reviewer: "A reviewer",
  majority: "Other annotators",
};

/** Where an annotator's verdicts differed from gold, a reviewer's or the majority's, and why. */
export function FeedbackPage(): ReactElement {
  const name = useProjectName();
  const query = useApi("GET /projects/{name}/feedback", { name });
  const [openId, setOpenId] = useState<string>();
  const open = query.data?.find(({ id }) => id === openId);
  return (
    <MyWorkPage title="Feedback">
      <Loaded query={query}>
        {(entries) =>
          entries.length === 0 ? (
            <Empty title="No feedback yet">
              When a verdict of yours is overruled, or differs from a known one, it appears here with the
              reason.
            </Empty>
          ) : (
            <Card title="Newest first">
              <Table
                label="Feedback"
                rows={entries}
                rowKey={(row) => row.id}
                columns={[
                  { title: "Problem", fit: "fill", cell: (row) => <Excerpt text={row.problem} /> },
                  { title: "You said", fit: "nowrap", cell: (row) => verdictName(row.firstError) },
                  { title: "The verdict", fit: "nowrap", cell: (row) => verdictName(row.accepted) },
                  { title: "From", fit: "nowrap", cell: (row) => SOURCES[row.from] },
                  { title: "Result", cell: result },
                ]}
                actions={(row) => (
                  <Button compact onClick={() => setOpenId(row.id)}>
                    See why
                  </Button>
                )}
              />
            </Card>
          )
        }
      </Loaded>
      {open && <FeedbackDialog entry={open} onClose={() => setOpenId(undefined)} />}
    </MyWorkPage>
  );
}

function result({ agreed, contest }: FeedbackEntry): ReactElement {
  if (agreed) return <Badge tone="good">Agreed</Badge>;
  if (contest) return <Badge tone="info">{contest === "open" ? "Contested" : "Looked at again"}</Badge>;
  return <Badge tone="warn">Differed</Badge>;
}

function FeedbackDialog({
  entry: { id, agreed, contest },
  onClose,
}: {
  entry: FeedbackEntry;
  onClose: () => void;
}): ReactElement {
  const query = useApi("GET /assignments/{id}/feedback", { id });
  const object = useAction("POST /assignments/{id}/contest", onClose);
  return (
    <Dialog wide title="Your ratings and the verdict" onClose={onClose}>
      <Loaded query={query}>
        {(compared) => (
          <>
            <ComparedView compared={compared} who="You" />
            {!agreed && !contest && (
              <details>
                <summary>I think that the verdict is wrong</summary>
                <Form
                  action={object}
                  submit="Contest it"
                  onSubmit={(value) => object.mutate({ id, body: { note: value("note") } })}
                >
                  <TextField
                    label="Why"
                    name="note"
                    required
                    maxLength={5000}
                    hint="Someone will look at it again. You can contest a verdict once."
                  />
                </Form>
              </details>
            )}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
