import { describeFirstError, type GoldRow } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import type { ReactElement, ReactNode } from "react";
import { Badge } from "../../components/badge.tsx";
import { Excerpt } from "../../components/rich-text/rich-text.tsx";
import { Table } from "../../components/table.tsx";
import { GOLD_USE_NAMES, verdictName } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";

/** Badges for a gold question's state, after any `children`. */
export function GoldBadges({ gold, children }: { gold: GoldRow; children?: ReactNode }): ReactElement {
  return (
    <span className="row">
      {children}
      {gold.state === "suspended" && <Badge tone="bad">Suspended</Badge>}
      {gold.state === "retired" && <Badge>Retired</Badge>}
      {gold.contests.length > 0 && <Badge tone="warn">Contested</Badge>}
      {gold.unconfirmed && <Badge tone="warn">To confirm</Badge>}
      {gold.onProbation && <Badge tone="info">On probation</Badge>}
    </span>
  );
}

/** "3 chose step 2, 1 gave no verdict". */
export function describeChoices({ choseInstead }: GoldRow): string[] {
  return choseInstead
    .slice(0, 3)
    .map(
      ({ firstError, count }) =>
        `${count} ${firstError === null ? "gave" : "chose"} ${describeFirstError(firstError)}`,
    );
}

export function GoldTable({
  label,
  golds,
  action,
}: {
  label: string;
  golds: GoldRow[];
  action: string;
}): ReactElement {
  const name = useProjectName();
  return (
    <Table
      label={label}
      rows={golds}
      rowKey={(row) => row.id}
      columns={[
        { title: "Problem", fit: "fill", cell: (row) => <Excerpt text={row.problem} /> },
        {
          title: "Use",
          cell: (row) => (
            <GoldBadges gold={row}>
              <Badge>{GOLD_USE_NAMES[row.use]}</Badge>
            </GoldBadges>
          ),
        },
        { title: "Gold says", fit: "nowrap", cell: (row) => verdictName(row.firstErrors) },
        {
          title: "Missed by",
          fit: "nowrap",
          cell: (row) => (row.answered > 0 ? `${row.missed} of ${row.answered}` : "–"),
        },
        {
          title: "Instead",
          fit: "nowrap",
          cell: (row) => (
            <div className="muted">
              {row.choseInstead.length === 0
                ? "–"
                : describeChoices(row).map((choice) => <div key={choice}>{choice}</div>)}
            </div>
          ),
        },
      ]}
      actions={(row) => (
        <Link to="/projects/$name/gold/$id" params={{ name, id: String(row.id) }} className="button compact">
          {action}
        </Link>
      )}
    />
  );
}
