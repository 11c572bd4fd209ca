import {
  capitalised,
  describeMiss,
  formatNumber,
  MISSES_LISTED,
  plural,
  STEP_FIGURE_TRAITS,
  type StepFigure,
  type StepOptions,
} from "@stepmark/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { Pager, usePaging } from "../../components/pager.tsx";
import { Excerpt } from "../../components/rich-text/rich-text.tsx";
import { Loaded } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { call } from "../../lib/api.ts";
import { useProjectName } from "../../lib/project.ts";
import { SolutionLink } from "./solution-link.tsx";

const ROUTE = "GET /projects/{name}/evaluations/steps/missed";

interface MissedStepsProps {
  query: StepOptions & { figure: StepFigure; group: number | undefined };
  count: number;
  /** The list is read again when this changes. */
  version: unknown;
}

export function MissedSteps({ query, count, version }: MissedStepsProps): ReactElement {
  const paging = usePaging();
  const input = { name: useProjectName(), query: { ...query, from: paging.cursor } };
  const page = useQuery({
    queryKey: [ROUTE, input, version],
    queryFn: () => call(ROUTE, input),
    placeholderData: keepPreviousData,
  });
  if (count === 0) return <p>Nothing was missed.</p>;
  const { unit } = STEP_FIGURE_TRAITS[query.figure];
  return (
    <>
      <p>
        {plural(count, unit)}
        {query.figure === "auc" && " that are tied with or ranked beyond a step of the other class"}
        {unit === "step" && count > 1 && ", the worst first"}.{" "}
        {count > MISSES_LISTED && `The first ${formatNumber(MISSES_LISTED)} are listed.`}
      </p>
      <Loaded query={page}>
        {({ misses, next }) => (
          <>
            <Table
              label="Missed"
              rows={misses}
              rowKey={(row) => `${row.id} ${row.step}`}
              columns={[
                {
                  title: unit === "step" ? "Problem and step" : "Problem and labelled first error",
                  fit: "fill",
                  cell: (row) => (
                    <>
                      <SolutionLink {...row} />
                      {row.text !== null && (
                        <div className="muted">
                          <Excerpt text={`${(row.step ?? row.labelled) + 1} · ${row.text}`} />
                        </div>
                      )}
                    </>
                  ),
                },
                { title: "Labelled", fit: "nowrap", cell: (row) => capitalised(describeMiss(row).labelled) },
                {
                  title: "The scorer's",
                  fit: "nowrap",
                  cell: (row) => capitalised(describeMiss(row).predicted),
                },
              ]}
            />
            <Pager paging={paging} next={next} />
          </>
        )}
      </Loaded>
    </>
  );
}
