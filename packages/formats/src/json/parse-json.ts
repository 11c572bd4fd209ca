import type { Json, JsonObject } from "@stepmark/core";
import { TOO_DEEP } from "../file-errors.ts";
import { LIMITS } from "../limits.ts";
import { jsonTokens } from "./tokens.ts";

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Parses JSON as Python writes it. `NaN` is a missing value and becomes null. `Infinity`, and an
 * integer too long for a double, become strings, so that nothing is lost.
 */
export function parseJson(text: string): { value: Json } | { cause: string } {
  let value: Json;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const failure = { cause: `is not valid JSON (${(error as Error).message})` };
    if (!/NaN|Infinity/.test(text)) return failure;
    try {
      value = JSON.parse(replaceUnsafeNumbers(text));
    } catch {
      return failure;
    }
  }
  const found = findProblems(value, 0);
  if (found & IS_TOO_DEEP) return { cause: TOO_DEEP };
  return { value: found & HAS_UNSAFE_NUMBER ? JSON.parse(replaceUnsafeNumbers(text)) : value };
}

const IS_TOO_DEEP = 1;
const HAS_UNSAFE_NUMBER = 2;

function findProblems(value: Json | undefined, depth: number): number {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER ? HAS_UNSAFE_NUMBER : 0;
  if (typeof value !== "object" || value === null) return 0;
  if (depth >= LIMITS.nesting) return IS_TOO_DEEP;
  let found = 0;
  if (Array.isArray(value)) for (const item of value) found |= findProblems(item, depth + 1);
  else for (const key in value) found |= findProblems(value[key], depth + 1);
  return found;
}

function replaceUnsafeNumbers(text: string): string {
  return Array.from(jsonTokens(text), (token) => {
    if (/^-?\d+$/.test(token)) return Number.isSafeInteger(Number(token)) ? token : `"${token}"`;
    if (token === "NaN") return "null";
    return Math.abs(Number(token)) === Number.POSITIVE_INFINITY ? `"${token}"` : token;
  }).join(" ");
}
