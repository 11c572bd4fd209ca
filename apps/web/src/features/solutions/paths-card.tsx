import type { SolutionDetail } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import type { ReactElement } from "react";
import { Card } from "../../components/card.tsx";
import { ErrorNotice } from "../../components/notice.tsx";
import { Pager, usePaging } from "../../components/pager.tsx";
import { Empty, Loading } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { verdictName } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { StateBadges } from "./state-badges.tsx";
import { useMatches } from "./use-search.ts";

/** What was built from a problem with no steps. Each path is stored as a solution, and holds its own annotation. */
export function PathsCard({ solution }: { solution: SolutionDetail }): ReactElement {
  const name = useProjectName();
  const paging = usePaging();
  const {
    rows: paths,
    next,
    searching,
    error,
  } = useMatches(name, { attemptsAt: String(solution.id) }, paging.cursor);
  return (
    <Card title="Paths">
      <ErrorNotice error={error} />
      {paths.length > 0 && (
        <Table
          label="Paths"
          rows={paths}
          rowKey={(row) => row.id}
          columns={[
            {
              title: "Path",
              cell: ({ id }) => (
                <Link to="/projects/$name/solutions/$id" params={{ name, id: String(id) }}>
                  <strong>Solution {id}</strong>
                </Link>
              ),
            },
            { title: "State", cell: (row) => <StateBadges {...row} /> },
            { title: "Verdict", fit: "nowrap", cell: (row) => verdictName(row.firstError ?? undefined) },
            { title: "Steps", fit: "end", cell: (row) => row.stepCount },
            { title: "Annotations", fit: "end", cell: (row) => row.annotations },
          ]}
        />
      )}
      {searching && <Loading />}
      {!searching && !error && paths.length === 0 && (
        <Empty title="No paths yet">
          Each path that an annotator builds from this problem is listed here.
        </Empty>
      )}
      <Pager paging={paging} next={next} />
    </Card>
  );
}
