import { type JsonObject, type ReadOptions, TABLE_FIELDS, type TableField } from "@stepmark/core";
import { mapRows } from "../mapped-row.ts";
import type { Reader } from "../reader.ts";

const NO_ALIASES = Object.fromEntries(TABLE_FIELDS.map((part) => [part, [] as string[]])) as Record<
  TableField,
  string[]
>;

/** A published set, as the options that a user would otherwise have to give. */
interface LabelledSet extends Pick<Reader, "name" | "title" | "matches" | "prepare" | "reasonColumn"> {
  defaults: ReadOptions & Required<Pick<ReadOptions, "fields">>;
  referenceColumn?: string;
  /** Keys that `matches` and `prepare` read, beside the mapped ones. */
  otherKeys?: string[];
  /** What a user should know of the labels. */
  note?: string;
}

export function describeSet({ referenceColumn, otherKeys = [], note, ...set }: LabelledSet): Reader {
  const columns = Object.values(set.defaults.fields).flatMap((column) => column ?? []);
  return {
    prepare: (record: JsonObject) => record,
    ...set,
    defaults: { blankMeans: "unlabelled", ...set.defaults },
    keys: [...columns, ...otherKeys],
    columns,
    open(context) {
      const { fields, read } = mapRows(context, NO_ALIASES, referenceColumn ? [referenceColumn] : []);
      if (note) context.note("set", note);
      return {
        fields,
        read({ value }) {
          const record = read(value);
          const filled = (text: string | null): string | null => (text?.trim() ? text : null);
          const { expectedAnswer, referenceSolution } = record;
          return {
            ...record,
            expectedAnswer: filled(expectedAnswer),
            referenceSolution: filled(referenceSolution),
          };
        },
      };
    },
  };
}
