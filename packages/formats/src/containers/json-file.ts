import { parseJson } from "../json/parse-json.ts";
import type { Container } from "./container.ts";
import type { Texts } from "./decode.ts";
import { readJsonLines } from "./json-lines.ts";
import { isMessage } from "./json-row.ts";
import { JsonScanner } from "./json-scanner.ts";
import { readJsonValues } from "./json-values.ts";

/** Tells from the start of a text how its JSON is laid out. Null if it is not JSON. */
export function openJson(head: string, texts: Texts): Omit<Container, "progress"> | null {
  const start = head.trimStart();
  const lines = { name: "JSON Lines", batches: readJsonLines(texts) };
  if (/^\[\s*(?:[[\]{"\d]|null|$)/.test(start) && !startsWithMessage(start)) {
    return { name: "JSON array", batches: readJsonValues(texts, true) };
  }
  // The first line of JSON Lines may be the bad one.
  if (!/^(?:\{|\[\s*\{)/.test(start)) return /^[^\n]*\n\s*\{"[^\n]*\}\s*(?:\n|$)/.test(start) ? lines : null;

  const end = new JsonScanner().scan(start, 0);
  const first = end < 0 ? start : start.slice(0, end);
  const isIndented = /^[^\n]*\n\s*["}\]]|^\[\s*\n|^\[[^\n]*,\s*\n/.test(first);
  const sharesItsLine = end > 0 && !first.includes("\n") && /^[ \t]*[,{]/.test(start.slice(end));
  if (!isIndented && !sharesItsLine) return lines;
  return { name: "JSON objects back to back", batches: readJsonValues(texts, false) };
}

function startsWithMessage(array: string): boolean {
  const element = array.slice(1).trimStart();
  const parsed = parseJson(element.slice(0, Math.max(new JsonScanner().scan(element, 0), 0)));
  return "value" in parsed && isMessage(parsed.value);
}
