import type { Key, ReactElement, ReactNode } from "react";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ReactNode;
  /** `end` is for numbers and buttons, `fill` for one long text that is cut to fit. */
  fit?: "end" | "fill" | "nowrap";
  /** Keeps the title for screen readers alone. */
  untitled?: boolean;
}

interface TableProps<Row> {
  label: string;
  rows: readonly Row[];
  rowKey: (row: Row) => Key;
  columns: Column<Row>[];
  /** A row's buttons, for a last column with no title. */
  actions?: (row: Row) => ReactNode;
}

export function Table<Row>({ label, rows, rowKey, columns: given, actions }: TableProps<Row>): ReactElement {
  const columns: Column<Row>[] = actions
    ? [...given, { title: "Actions", untitled: true, fit: "end", cell: actions }]
    : given;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a table that scrolls must be reachable by keyboard
    <section className="table-frame" aria-label={`${label}, table`} tabIndex={0}>
      <table className="table" aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ title, fit, untitled }) => (
              <th key={title} scope="col" className={fit}>
                {untitled ? <span className="visually-hidden">{title}</span> : title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)}>
              {columns.map(({ title, fit, cell }) => (
                <td key={title} className={fit}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
