import { ALL_ALIASES, COLUMN_ALIASES, hasColumn } from "./column-mapping.ts";
import { mapRows } from "./mapped-row.ts";
import type { Reader } from "./reader.ts";

export const table: Reader = {
  name: "table",
  title: "A problem and a solution in each row",
  keys: [],
  columns: ALL_ALIASES,
  findsLabels: true,
  matches: (record) =>
    hasColumn(record, COLUMN_ALIASES.problem) && hasColumn(record, COLUMN_ALIASES.solution),
  open(context) {
    const { fields, read } = mapRows(context, COLUMN_ALIASES);
    const splits = !context.firstRows.every((row) => Array.isArray(row[fields.solution ?? ""]));
    return { fields, splits, read: (row) => read(row.value) };
  },
};
