import type { ReactElement } from "react";
import { Table } from "../../components/table.tsx";
import type { Difference } from "./compare-labels.ts";

export function Differences({ rows }: { rows: Difference[] }): ReactElement {
  return (
    <Table
      label="What differs"
      rows={rows}
      rowKey={(row) => row.place}
      columns={[
        { title: "Where", fit: "nowrap", cell: (row) => row.place },
        { title: "The saved one", cell: (row) => row.saved },
        { title: "This one", cell: (row) => row.mine },
      ]}
    />
  );
}
