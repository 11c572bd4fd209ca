import { formatDuration, type GoldAnswerRow } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { Badge } from "../../components/badge.tsx";
import { Button } from "../../components/button.tsx";
import { Card } from "../../components/card.tsx";
import { ComparedView } from "../../components/compared-view.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { Checkbox } from "../../components/fields.tsx";
import { Excerpt } from "../../components/rich-text/rich-text.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { GOLD_USE_NAMES, verdictName } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";

export function AnswersTable({
  person,
  answers,
}: {
  person: string;
  answers: GoldAnswerRow[];
}): ReactElement {
  const [onlyMisses, setOnlyMisses] = useState(false);
  const [open, setOpen] = useState<GoldAnswerRow | null>(null);
  return (
    <Card
      title="Answers to gold, newest first"
      actions={
        answers.length > 0 && <Checkbox label="Only misses" checked={onlyMisses} onChange={setOnlyMisses} />
      }
    >
      {answers.length === 0 ? (
        <Empty title="No answers yet">
          They appear here as they are given, during screening and on hidden gold.
        </Empty>
      ) : (
        <Table
          label="Answers to gold"
          rows={answers.filter(({ agreed }) => !(onlyMisses && agreed))}
          rowKey={(row) => row.id}
          columns={[
            { title: "Problem", fit: "fill", cell: (row) => <Excerpt text={row.problem} /> },
            {
              title: "Use",
              fit: "nowrap",
              cell: ({ use, attempt }) =>
                attempt && attempt > 1 ? `Screening, try ${attempt}` : GOLD_USE_NAMES[use],
            },
            { title: "Said", fit: "nowrap", cell: (row) => verdictName(row.firstError) },
            { title: "Gold says", fit: "nowrap", cell: (row) => verdictName(row.accepted) },
            {
              title: "Result",
              fit: "nowrap",
              cell: ({ agreed, notCounted }) => (
                <>
                  <Badge tone={notCounted ? "plain" : agreed ? "good" : "bad"}>
                    {agreed ? "Agreed" : "Missed"}
                  </Badge>
                  {notCounted && <span className="cell-note">Not counted: {notCounted}</span>}
                </>
              ),
            },
            { title: "Time", fit: "end", cell: (row) => formatDuration(row.activeMs ?? 0) },
          ]}
          actions={(row) => (
            <Button compact onClick={() => setOpen(row)}>
              Inspect
            </Button>
          )}
        />
      )}
      {open && <AnswerDialog person={person} answer={open} onClose={() => setOpen(null)} />}
    </Card>
  );
}

function AnswerDialog({
  person,
  answer,
  onClose,
}: {
  person: string;
  answer: GoldAnswerRow;
  onClose: () => void;
}): ReactElement {
  const name = useProjectName();
  const query = useApi("GET /projects/{name}/gold-answers/{id}", { name, id: String(answer.id) });
  return (
    <Dialog wide title={`The answer of ${person}`} onClose={onClose}>
      <Loaded query={query}>{(compared) => <ComparedView compared={compared} who={person} />}</Loaded>
      <div className="row">
        <Link to="/projects/$name/gold/$id" params={{ name, id: String(answer.solution) }} className="button">
          Check this gold
        </Link>
      </div>
    </Dialog>
  );
}
