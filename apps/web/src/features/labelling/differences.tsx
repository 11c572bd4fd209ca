import { plural } from "@stepmark/core";
import type { ReactElement } from "react";
import { Table } from "../../components/table.tsx";
import type { Difference } from "./compare-labels.ts";

/** More would push the task off the screen. */
const MOST_ROWS = 5;

export function Differences({ rows }: { rows: Difference[] }): ReactElement {
  return (
    <>
      <Table
        label="What differs"
        rows={rows.slice(0, MOST_ROWS)}
        rowKey={(row) => row.place}
        columns={[
          { title: "Where", fit: "nowrap", cell: (row) => row.place },
          { title: "The saved one", cell: (row) => row.saved },
          { title: "This one", cell: (row) => row.mine },
        ]}
      />
      {rows.length > MOST_ROWS && <p>They differ in {plural(rows.length - MOST_ROWS, "more place")}.</p>}
    </>
  );
}
