import { hasColumn, USUAL_KEYS, USUAL_NAMES } from "./column-mapping.ts";
import { mapRows } from "./mapped-row.ts";
import type { Reader } from "./reader.ts";

export const table: Reader = {
  name: "table",
  title: "A problem and a solution in each row",
  keys: [],
  columns: USUAL_KEYS,
  matches: (record) => hasColumn(record, USUAL_NAMES.problem) && hasColumn(record, USUAL_NAMES.solution),
  open(context) {
    const { fields, read } = mapRows(context, USUAL_NAMES);
    const splits = !context.firstRows.every((row) => Array.isArray(row[fields.solution ?? ""]));
    return { fields, splits, read: (row) => read(row.value) };
  },
};
