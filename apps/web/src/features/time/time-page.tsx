import type { TimeReport } from "@stepmark/core";
import { type ReactElement, useState } from "react";
import { Button } from "../../components/button.tsx";
import { Card } from "../../components/card.tsx";
import { Dialog } from "../../components/dialog.tsx";
import { Page } from "../../components/page.tsx";
import { PersonName } from "../../components/person-name.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { Table } from "../../components/table.tsx";
import { urlOf } from "../../lib/api.ts";
import { useProjectName } from "../../lib/project.ts";
import { useApi } from "../../lib/queries.ts";
import { RangeFields, useRange } from "./range-fields.tsx";
import { countColumns, DaysTable, Totals, tallyColumns, WhatCounts } from "./tallies.tsx";

export function TimePage(): ReactElement {
  const name = useProjectName();
  const range = useRange();
  const query = useApi("GET /projects/{name}/time", { name, query: range });
  const download = (by: "person" | "day"): ReactElement => (
    <a className="button" href={urlOf("GET /projects/{name}/time.csv", { name, query: { ...range, by } })}>
      CSV by {by}
    </a>
  );
  return (
    <Page
      title="Time"
      actions={
        !!query.data?.people.length && (
          <>
            {download("person")}
            {download("day")}
          </>
        )
      }
    >
      <RangeFields range={range} />
      <Loaded query={query}>
        {({ people }) =>
          people.length === 0 ? (
            <Empty title="Nobody worked on these days">
              Choose other days. Imported labels are nobody's time.
            </Empty>
          ) : (
            <>
              <Totals tallies={people.map(({ total }) => total)} />
              <People people={people} />
            </>
          )
        }
      </Loaded>
    </Page>
  );
}

function People({ people }: Pick<TimeReport, "people">): ReactElement {
  const [opened, open] = useState<string | null>(null);
  const rows = people.map(({ total, ...person }) => ({ ...total, ...person }));
  const person = people.find(({ name }) => name === opened);
  return (
    <Card title="By person">
      <Table
        label="People"
        rows={rows}
        rowKey={(row) => row.name}
        columns={[
          { title: "Name", cell: (row) => <PersonName {...row} /> },
          ...tallyColumns(rows),
          ...countColumns(rows, {
            "Hidden gold": (row) => row.gold,
            Held: (row) => row.held,
            Discarded: (row) => row.discarded,
          }),
        ]}
        actions={({ name }) => (
          <Button compact aria-label={`Days of ${name}`} onClick={() => open(name)}>
            Days
          </Button>
        )}
      />
      <WhatCounts />
      <p className="muted small">
        Any hidden gold, held or discarded tasks are part of Labelling. People see the same totals for
        themselves, but not how many were of these kinds.
      </p>
      {person && (
        <Dialog wide title={`${person.name}, by day`} onClose={() => open(null)}>
          <DaysTable days={person.days} />
        </Dialog>
      )}
    </Card>
  );
}
