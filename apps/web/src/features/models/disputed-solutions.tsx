import type { FirstErrorOptions } from "@stepmark/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { Pager, usePaging } from "../../components/pager.tsx";
import { Loaded } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { call } from "../../lib/api.ts";
import { verdictName } from "../../lib/names.ts";
import { useProjectName } from "../../lib/project.ts";
import { SolutionLink } from "./solution-link.tsx";

const ROUTE = "GET /projects/{name}/evaluations/first-error/solutions";

interface DisputedProps {
  options: FirstErrorOptions;
  /** Without a scorer, the list is of right answers with wrong reasoning. */
  scorer?: string | undefined;
  /** The list is read again when this changes. */
  version: unknown;
}

export function DisputedSolutions({ options, scorer, version }: DisputedProps): ReactElement {
  const paging = usePaging();
  const input = { name: useProjectName(), query: { ...options, disputedBy: scorer, from: paging.cursor } };
  const page = useQuery({
    queryKey: [ROUTE, input, version],
    queryFn: () => call(ROUTE, input),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={page}>
      {({ solutions, next }) => (
        <>
          {solutions.length > 0 && (
            <Table
              label={scorer ? "Disagreements" : "Right answers with wrong reasoning"}
              rows={solutions}
              rowKey={(row) => row.id}
              columns={[
                { title: "Problem", fit: "fill", cell: (row) => <SolutionLink {...row} /> },
                { title: "People's first error", fit: "nowrap", cell: (row) => verdictName(row.firstError) },
                ...(scorer
                  ? [
                      {
                        title: "The scorer's",
                        fit: "nowrap" as const,
                        cell: (row: (typeof solutions)[number]) => verdictName(row.predicted),
                      },
                    ]
                  : []),
              ]}
            />
          )}
          <Pager paging={paging} next={next} />
        </>
      )}
    </Loaded>
  );
}
