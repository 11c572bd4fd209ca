import { formatNumber, formatPercent, MOST_SENT_TO_REVIEW, plural, type QualityReport } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Button } from "../../components/button.tsx";
import { Card } from "../../components/card.tsx";
import { ConfirmButton } from "../../components/confirm-button.tsx";
import { TextField } from "../../components/fields.tsx";
import { Empty } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { useProjectName } from "../../lib/project.ts";
import { useAction } from "../../lib/queries.ts";

const FIRST_SHOWN = 25;

/** Each labeler's weight under weighted consensus, and what it rests on. */
export function WeightsCard({
  weights: { labelers, fittedAt },
}: {
  weights: NonNullable<QualityReport["weights"]>;
}): ReactElement {
  const name = useProjectName();
  const send = useAction("POST /projects/{name}/least-sure-reviews");
  const [all, setAll] = useState(false);
  return (
    <Card title="Weights">
      {labelers.length === 0 ? (
        <Empty
          title={fittedAt === null ? "The weights are being worked out" : "Everyone counts the same so far"}
        >
          A weight needs answers to gold, reviewed work, or solutions that several people labelled.
        </Empty>
      ) : (
        <>
          <p className="muted">
            A vote weighs more the more reliable its labeler is estimated to be. The least reliable come
            first. The last three columns count the answers behind the estimate.
          </p>
          <Table
            label="Weights"
            rows={all ? labelers : labelers.slice(0, FIRST_SHOWN)}
            rowKey={(row) => row.name}
            columns={[
              { title: "Labeler", cell: (row) => <strong>{row.name}</strong> },
              { title: "Reliability", fit: "end", cell: (row) => formatPercent(row.accuracy) },

              { title: "Gold", fit: "end", cell: (row) => formatNumber(row.evidence.gold) },
              { title: "Reviewed", fit: "end", cell: (row) => formatNumber(row.evidence.reviewed) },
              { title: "Shared", fit: "end", cell: (row) => formatNumber(row.evidence.shared) },
            ]}
          />
        </>
      )}
      <div className="row">
        {!all && labelers.length > FIRST_SHOWN && (
          <Button onClick={() => setAll(true)}>Show all {formatNumber(labelers.length)}</Button>
        )}
        <ConfirmButton
          label="Review the least sure"
          title="Send the least sure verdicts to review"
          onConfirm={(value) => send.mutateAsync({ name, body: { count: Number(value("count")) } })}
        >
          <TextField
            label="Solutions"
            name="count"
            type="number"
            required
            min={1}
            max={MOST_SENT_TO_REVIEW}
            defaultValue={50}
            className="short"
            hint="Wrong verdicts are commonest among them. They stay out of training exports until a reviewer decides."
          />
        </ConfirmButton>
        <span role="status">{send.data && `Sent ${plural(send.data.sent, "solution")} to review.`}</span>
      </div>
    </Card>
  );
}
