import type { Json, JsonObject } from "@stepmark/core";
import { findColumn } from "../column-names.ts";
import {
  COLUMN_ALIASES,
  hasColumn,
  mapColumns,
  missingColumn,
  OPTION_NAMES,
  REFERENCE_NAMES,
  toMetadataAndExtra,
} from "./column-mapping.ts";
import { omit, optionalId, optionalText } from "./fields.ts";
import { readText } from "./mapped-row.ts";
import { newSample, newSolution } from "./new-records.ts";
import type { Reader } from "./reader.ts";

const NAMES = {
  problem: COLUMN_ALIASES.problem,
  expectedAnswer: [...COLUMN_ALIASES.expectedAnswer, "answer", "final_answer"],
  id: ["unique_id", "id"],
};
const MODEL_OUTPUT_NAMES = [
  ...COLUMN_ALIASES.solution.filter((name) => name !== "solution"),
  ...COLUMN_ALIASES.isCorrect,
  "pred",
];

export const problems: Reader = {
  name: "problems",
  title: "Problems alone (MATH-500)",
  keys: [],
  columns: NAMES.id,
  matches(record, columns) {
    if (!hasColumn(record, NAMES.problem) || findColumn(columns, MODEL_OUTPUT_NAMES)) return false;
    const isMath =
      hasColumn(record, ["unique_id"]) ||
      (hasColumn(record, ["level"]) && hasColumn(record, ["subject", "type"]));
    return isMath || (!hasColumn(record, ["solution"]) && !mayHoldSolution(record));
  },
  open(context) {
    const fields = mapColumns(context, NAMES);
    const free = context.columns.filter((column) => !Object.values(fields).includes(column));
    const reference = findColumn(free, REFERENCE_NAMES);
    const used = [...Object.values(fields), reference].flatMap((column) => column ?? []);
    const aside = reference ? `, and "${reference}" as the reference solution` : "";
    context.note(
      "problems",
      `The file was read as problems on their own${aside}. If it holds a model's solutions, say which column.`,
    );
    return {
      fields,
      read({ value }) {
        if (!fields.problem) throw missingColumn("problem", context);
        const textOf = (column?: string): string | null =>
          column ? optionalText(value[column], column) : null;
        const answer = textOf(fields.expectedAnswer);
        // GSM8K's answer is a worked solution that ends in "#### 18". Annotators must see only the end.
        const final = /\n#### *([^\n]+)\n*$/.exec(answer ?? "")?.[1];
        const id = fields.id ? optionalId(value[fields.id], fields.id) : null;
        return newSolution({
          problem: readText(value[fields.problem], fields.problem),
          expectedAnswer: final ?? answer,
          referenceSolution: textOf(reference) ?? (final ? answer : null),
          steps: null,
          samples: [newSample({ id, ...toMetadataAndExtra(omit(value, used)) })],
        });
      },
    };
  },
};

/** Whether a column of unknown name has several words, so that the user should be asked. */
function mayHoldSolution(record: JsonObject): boolean {
  const known = [
    ...Object.values(NAMES).flat(),
    ...REFERENCE_NAMES,
    ...OPTION_NAMES,
    "subject",
    "topic",
    "category",
    "source",
  ];
  const isProse = (value: Json): boolean => JSON.stringify(value).split(/\s|\\n/, 5).length > 4;
  return Object.entries(record).some(([key, value]) => !findColumn([key], known) && isProse(value));
}
