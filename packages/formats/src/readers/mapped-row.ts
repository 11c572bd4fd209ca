import {
  type Json,
  type JsonObject,
  type SolutionRecord,
  type StepRecord,
  stepText,
  type TableField,
} from "@stepmark/core";
import { findColumn } from "../column-names.ts";
import { isMessage } from "../containers/json-row.ts";
import { formerAutoSteps, splitSolution } from "../split/split-solution.ts";
import { readStep } from "../stepmark/steps.ts";
import { readMessage } from "../traces/message.ts";
import { type Mapping, missingColumn, REFERENCE_NAMES, toMetadataAndExtra } from "./column-mapping.ts";
import {
  asList,
  FieldError,
  mapItems,
  nonEmptyText,
  omit,
  optionalFlag,
  optionalId,
  optionalText,
  stepList,
  withinStepLimit,
} from "./fields.ts";
import { newSample, newSolution } from "./new-records.ts";
import type { ReaderContext } from "./reader.ts";
import { resolveMapping } from "./resolve-mapping.ts";

interface MappedRows {
  fields: Mapping;
  read(record: JsonObject): SolutionRecord;
}

/** Reads records that hold a problem and one solution, under whatever names. */
export function mapRows(
  context: ReaderContext,
  names: Record<TableField, string[]>,
  referenceNames = REFERENCE_NAMES,
): MappedRows {
  const { columns, note, options } = context;
  const fields = resolveMapping(context, names);
  const mode = options.split ?? "auto";
  const free = columns.filter((column) => !Object.values(fields).includes(column));
  const reference = findColumn(free, referenceNames);
  // Alpaca's layout: the problem is the instruction and then its input.
  const input = findColumn([fields.problem ?? ""], ["instruction"]) && findColumn(free, ["input"]);
  const used = [...Object.values(fields), reference, input].flatMap((column) => column ?? []);

  function read(record: JsonObject): SolutionRecord {
    if (fields.problem === undefined) throw missingColumn("problem", context);
    if (fields.solution === undefined) throw missingColumn("solution", context);
    const optional = <T>(
      column: string | undefined,
      as: (value: Json | undefined, field: string) => T,
    ): T | null => (column === undefined ? null : as(record[column], column));
    const problem = [readText(record[fields.problem], fields.problem), optional(input, optionalText)];
    const thinking = optional(fields.thinking, optionalText) ?? "";
    return newSolution({
      problem: problem.filter(Boolean).join("\n\n"),
      expectedAnswer: optional(fields.expectedAnswer, optionalText),
      referenceSolution: optional(reference, optionalText),
      ...readSteps(record[fields.solution], fields.solution, thinking),
      samples: [
        newSample({
          id: optional(fields.id, optionalId),
          answer: optional(fields.answer, optionalText),
          isCorrect: optional(fields.isCorrect, optionalFlag),
          ...toMetadataAndExtra(omit(record, used)),
        }),
      ],
    });
  }

  function readSteps(
    value: Json | undefined,
    field: string,
    thinking: string,
  ): { steps: StepRecord[]; formerSteps?: StepRecord[] } {
    const items = asList(value);
    // A text such as "[1, 2]" is an answer, not a list of steps.
    const isList = items && (items === value || items.every((item) => typeof item !== "number"));
    if (isList && !items.some(isMessage)) {
      const given = mapItems(stepList(items, field), field, readStep);
      return { steps: withinStepLimit([...splitSolution("", mode, thinking), ...given], field) };
    }
    if (typeof value === "string" && /^\[['"]/.test(value) && !items) {
      note("broken list", `A value of "${field}" starts like a list but is not one, so it was read as text.`);
    }
    const parts = readParts(value, field, thinking);
    const cut = parts.flatMap((part) => splitSolution(part.text, mode, part.thinking));
    const steps = withinStepLimit(cut, field);
    if (steps.length === 0) throw new FieldError(field, "is empty");
    const formerSteps = mode === "auto" && !thinking ? formerAutoSteps(parts[0]?.text ?? "") : undefined;
    return formerSteps ? { steps, formerSteps } : { steps };
  }

  function readParts(value: Json | undefined, field: string, thinking: string): StepRecord[] {
    if (mode === "reasoning" && Array.isArray(value) && value.every(isMessage)) {
      const messages = mapItems(value, field, readMessage).map((message) => ({
        text: stepText({ ...message, thinking: undefined }),
        thinking: message.thinking,
      }));
      return [{ text: "", thinking }, ...messages];
    }
    // A model that ran out of tokens leaves thinking and no reply.
    const hasNoReply = thinking.trim() && !String(value ?? "").trim();
    return [{ text: hasNoReply ? "" : readText(value, field), thinking }];
  }
  return { fields, read };
}

/** Trainers often keep a text as a list of chat messages. */
export function readText(value: Json | undefined, field: string): string {
  if (!Array.isArray(value) || !value.every(isMessage)) return nonEmptyText(value, field);
  return nonEmptyText(
    mapItems(value, field, (message) => stepText(readMessage(message))).join("\n\n"),
    field,
  );
}
