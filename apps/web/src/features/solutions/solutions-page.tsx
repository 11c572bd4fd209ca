import "./solutions.css";
import { formatNumber, plural } from "@stepmark/core";
import { Link } from "@tanstack/react-router";
import { type ReactElement, useState } from "react";
import { Button } from "../../components/button.tsx";
import { Card } from "../../components/card.tsx";
import { Checkbox } from "../../components/fields.tsx";
import { ErrorNotice, Notice } from "../../components/notice.tsx";
import { Page } from "../../components/page.tsx";
import { Pager, usePaging } from "../../components/pager.tsx";
import { Empty } from "../../components/states.tsx";
import { useProjectName } from "../../lib/project.ts";
import { ALL_ACTIONS, ChangeButton } from "./change-button.tsx";
import { FilterBar } from "./filter-bar.tsx";
import { type Filters, useFilters } from "./filters.ts";
import { PromoteButton } from "./promote-button.tsx";
import { SolutionsTable } from "./solutions-table.tsx";
import { type ApiFilter, useMatchCount, useMatches } from "./use-search.ts";

export function SolutionsPage(): ReactElement {
  const [filters, change] = useFilters();
  return (
    <Page title="Solutions">
      <FilterBar filters={filters} onChange={change} />
      {/* Changing the filters resets the page and the selection. */}
      <Results key={JSON.stringify(filters)} filters={filters} />
    </Page>
  );
}

function Results({ filters }: { filters: Filters }): ReactElement {
  const name = useProjectName();
  const paging = usePaging();
  /** With `all`, the ids are those that have been unticked since. */
  const [{ all: allSelected, ids }, select] = useState({ all: false, ids: [] as number[] });
  const [outcome, setOutcome] = useState("");
  const { rows, next, searching, error, retry } = useMatches(name, filters, paging.cursor);
  const hasPages = next !== null || paging.cursor !== undefined;
  const counted = useMatchCount(name, filters, hasPages);
  const total = hasPages || searching ? counted : rows.length;

  const shown = rows.map(({ id }) => id);
  const isSelected = (id: number): boolean => ids.includes(id) !== allSelected;
  const toggle = (some: number[], on: boolean): void =>
    select({
      all: allSelected,
      ids: [...ids.filter((id) => !some.includes(id)), ...(on === allSelected ? [] : some)],
    });
  const onDone = (sentence: string): void => {
    setOutcome(sentence);
    select({ all: false, ids: [] });
  };
  const exceptIds = [filters.exceptIds ?? [], ids].flat().join(",") || undefined;
  const filter = allSelected ? ({ ...filters, exceptIds } as ApiFilter) : { ids: ids.join(",") };
  const all = total === undefined ? "all that match" : `all ${formatNumber(total)}`;
  const allBut =
    total === undefined ? `all but ${formatNumber(ids.length)}` : formatNumber(total - ids.length);
  const anySelected = allSelected ? ids.length !== total : ids.length > 0;

  if (error) return <ErrorNotice error={error} actions={<Button onClick={retry}>Try again</Button>} />;
  return (
    <>
      {outcome && <Notice tone="good" title={outcome} />}
      <Card title={total === undefined ? "Matches" : plural(total, "solution")}>
        {rows.length > 0 && (
          <>
            <div className="row spread selection-bar">
              <div className="row">
                <Checkbox
                  label="Select this page"
                  checked={shown.every(isSelected)}
                  onChange={(on) => toggle(shown, on)}
                />
                {hasPages && (!allSelected || ids.length > 0) && (
                  <Button compact onClick={() => select({ all: true, ids: [] })}>
                    Select {all}
                  </Button>
                )}
                {anySelected && (
                  <strong role="status">
                    Selected: {!allSelected ? formatNumber(ids.length) : ids.length > 0 ? allBut : all}
                  </strong>
                )}
              </div>
              {anySelected && (
                <div className="row">
                  {ALL_ACTIONS.map((action) => (
                    <ChangeButton key={action} compact {...{ action, filter, onDone }} />
                  ))}
                  {!allSelected && <PromoteButton {...{ ids, onDone }} />}
                </div>
              )}
            </div>
            <SolutionsTable rows={rows} isSelected={isSelected} onSelect={(id, on) => toggle([id], on)} />
          </>
        )}
        {searching && (
          <p className="empty muted loading" role="status">
            Searching…
          </p>
        )}
        {!searching && rows.length === 0 && (
          <NoMatch filtered={Object.keys(filters).length > 0} hasPages={hasPages} />
        )}
        <Pager paging={paging} next={next} />
      </Card>
    </>
  );
}

function NoMatch({ filtered, hasPages }: { filtered: boolean; hasPages: boolean }): ReactElement {
  const name = useProjectName();
  if (hasPages) return <Empty title="No more solutions match" />;
  if (filtered) return <Empty title="No solution matches">Take a filter off, or try a shorter phrase.</Empty>;
  return (
    <Empty
      title="There are no solutions yet"
      action={
        <Link to="/projects/$name/data" params={{ name }} className="button primary">
          Import a file
        </Link>
      }
    />
  );
}
