import type { SolutionRow } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { Excerpt } from "../../components/rich-text/rich-text.tsx";
import { Table } from "../../components/table.tsx";
import { verdictName } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { FoundPhrase } from "./found-phrase.tsx";
import { StateBadges } from "./state-badges.tsx";

interface SolutionsTableProps {
  rows: SolutionRow[];
  isSelected: (id: number) => boolean;
  onSelect: (id: number, selected: boolean) => void;
}

export function SolutionsTable({ rows, isSelected, onSelect }: SolutionsTableProps): ReactElement {
  const name = useProjectName();
  return (
    <Table
      label="Solutions"
      rows={rows}
      rowKey={(row) => row.id}
      columns={[
        {
          title: "Number",
          fit: "nowrap",
          cell: ({ id }) => (
            <label className="check muted">
              <input
                type="checkbox"
                aria-label={`Select solution ${id}`}
                checked={isSelected(id)}
                onChange={({ target }) => onSelect(id, target.checked)}
              />
              <span className="solution-number">{id}</span>
            </label>
          ),
        },
        {
          title: "Problem",
          fit: "fill",
          cell: ({ id, problem, found }) => (
            <>
              <Link to="/projects/$name/solutions/$id" params={{ name, id: String(id) }}>
                <span className="visually-hidden">Solution {id}: </span>
                <Excerpt text={problem} />
              </Link>
              {found && <FoundPhrase {...found} />}
            </>
          ),
        },
        { title: "State", cell: (row) => <StateBadges {...row} /> },
        {
          title: "Verdict",
          fit: "nowrap",
          cell: (row) => verdictName(row.gold?.firstErrors ?? row.firstError ?? undefined),
        },
        { title: "Steps", fit: "end", cell: (row) => row.stepCount || "–" },
        {
          title: "Annotations",
          fit: "end",
          cell: (row) => (row.stepCount + row.annotations > 0 ? row.annotations : "–"),
        },
        { title: "Generation", fit: "end", cell: (row) => row.generation ?? "–" },
      ]}
    />
  );
}
