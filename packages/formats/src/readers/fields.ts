/** Lenient field readers, which accept a number as text or a list in a cell. They are faster than Zod. */
import type { Json, JsonObject } from "@stepmark/core";
import { isObject } from "../json/parse-json.ts";
import { parseLiteral } from "../json/python-literal.ts";
import { LIMITS } from "../limits.ts";

type Value = Json | undefined;

export class FieldError extends Error {
  readonly field: string | null;

  constructor(field: string | null, cause: string) {
    super(cause);
    this.field = field;
  }
}

/** Throws a `FieldError` that shows the value and says what was `wanted`. */
export function reject(value: Value, field: string, wanted: string): never {
  if (value === undefined || value === null) throw new FieldError(field, `is missing; it must be ${wanted}`);
  const shown = JSON.stringify(value);
  throw new FieldError(
    field,
    `must be ${wanted}, not ${shown.length > 40 ? `${shown.slice(0, 40)}…` : shown}`,
  );
}

/** Maps a list, and prefixes an error's field with the item's path, as in `steps[2].text`. */
export function mapItems<T>(items: Json[], field: string, read: (item: Json, index: number) => T): T[] {
  return items.map((item, index) => {
    try {
      return read(item, index);
    } catch (error) {
      if (!(error instanceof FieldError)) throw error;
      throw new FieldError(`${field}[${index}]${error.field ? `.${error.field}` : ""}`, error.message);
    }
  });
}

export function isBlank(value: Value): boolean {
  if (typeof value === "string") return /^(?:nan|null|none|n\/?a|#n\/a)?$/i.test(value.trim());
  return value === undefined || value === null;
}

export function text(value: Value, field: string): string {
  if (typeof value === "string") return value;
  return typeof value === "number" ? String(value) : reject(value, field, "text");
}

export function nonEmptyText(value: Value, field: string): string {
  const result = text(value, field);
  if (!result.trim()) throw new FieldError(field, "is empty");
  return result;
}

export function optionalText(value: Value, field: string): string | null {
  if (value === undefined || value === null) return null;
  return typeof value === "boolean" ? String(value) : text(value, field);
}

export function optionalId(value: Value, field: string): string | null {
  return optionalText(value, field)?.trim() || null;
}

export function optionalNumber(value: Value, field: string): number | null {
  if (typeof value === "number") return value;
  if (isBlank(value)) return null;
  const digits = typeof value === "string" ? value.trim().replace("−", "-") : "";
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(digits)) {
    throw new FieldError(field, `is ambiguous: the comma in "${digits}" may mark decimals or thousands`);
  }
  const number = /^[+-]?[\d.,]+(?:e[+-]?\d+)?$/i.test(digits) ? Number(digits.replace(",", ".")) : Number.NaN;
  return Number.isFinite(number) ? number : reject(value, field, "a number");
}

export function optionalInteger(value: Value, field: string): number | null {
  const number = optionalNumber(value, field);
  if (number === null) return null;
  // Adding zero turns -0 into 0.
  return Number.isSafeInteger(number) ? number + 0 : reject(value, field, "a whole number");
}

export function optionalFlag(value: Value, field: string): boolean | null {
  if (typeof value === "boolean") return value;
  if (isBlank(value)) return null;
  const word = typeof value === "object" ? "" : String(value).trim();
  if (/^(?:true|t|yes|y|correct|wahr|vrai|verdadero|1(?:[.,]0+)?)$/i.test(word)) return true;
  if (/^(?:false|f|no|n|incorrect|wrong|falsch|faux|falso|0(?:[.,]0+)?)$/i.test(word)) return false;
  return reject(value, field, "true or false");
}

export function asList(value: Value): Json[] | undefined {
  const parsed = typeof value === "string" ? parseLiteral(value) : value;
  return Array.isArray(parsed) ? parsed : undefined;
}

export function asObject(value: Value): JsonObject | undefined {
  const parsed = typeof value === "string" ? parseLiteral(value) : value;
  return isObject(parsed) ? parsed : undefined;
}

export function list(value: Value, field: string): Json[] {
  return asList(value) ?? reject(value, field, "a list");
}

export function object(value: Value, field: string): JsonObject {
  return asObject(value) ?? reject(value, field, "an object");
}

export function withinStepLimit<T>(steps: T[], field: string): T[] {
  if (steps.length <= LIMITS.stepsPerSolution) return steps;
  throw new FieldError(
    field,
    `has more than ${LIMITS.stepsPerSolution.toLocaleString("en")} steps, which is the limit`,
  );
}

export function stepList(value: Value, field: string): Json[] {
  const steps = withinStepLimit(list(value, field), field);
  if (steps.length === 0) throw new FieldError(field, "is empty; a solution needs at least one step");
  return steps;
}

export function textSteps(value: Value, field: string): { text: string }[] {
  return mapItems(stepList(value, field), field, (step) => ({ text: text(step, "") }));
}

export function omit(record: JsonObject, keys: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));
}

/** To be spread into a sample or a step, which has no `extra` where there is nothing to keep. */
export function asExtra(extra: JsonObject): { extra?: JsonObject } {
  return Object.keys(extra).length > 0 ? { extra } : {};
}

/** Leaves out the keys whose value is undefined. */
export function omitUndefined<T extends object>(value: T): T {
  return Object.fromEntries(Object.entries(value).filter(([, item]) => item !== undefined)) as T;
}

export function catchFieldError<T>(read: () => T): T | FieldError {
  try {
    return read();
  } catch (error) {
    if (error instanceof FieldError) return error;
    throw error;
  }
}
