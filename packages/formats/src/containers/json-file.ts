import { JsonScanner } from "../json/json-scanner.ts";
import { parseJson } from "../json/parse-json.ts";
import type { Container } from "./container.ts";
import type { Texts } from "./decode.ts";
import { readJsonLines } from "./json-lines.ts";
import { isMessage } from "./json-row.ts";
import { readJsonValues } from "./json-values.ts";

/** Tells from the start of a text how its JSON is laid out. Null if it is not JSON. */
export function openJson(head: string, texts: Texts): Omit<Container, "progress"> | null {
  if (head.includes("\r") && !head.includes("\n"))
    return openJson(head.replaceAll("\r", "\n"), withLineFeeds(texts));
  const start = head.trimStart();
  const backToBack = { name: "JSON objects back to back", batches: readJsonValues(texts, false) };
  const lines = { name: "JSON Lines", batches: readJsonLines(texts) };
  if (/^\[\s*(?:[[\]{"\d]|null|$)/.test(start) && !startsWithMessage(start)) {
    return { name: "JSON array", batches: readJsonValues(texts, true) };
  }
  if (!/^(?:\{|\[\s*\{)/.test(start)) {
    // JSON under a stray first line is read as JSON, so that the error names that line.
    const second = start.split("\n", 2)[1]?.trim() ?? "";
    if (second === "[" || second === "{") return backToBack;
    return /^\{".*\}$/.test(second) ? lines : null;
  }

  const end = new JsonScanner().scan(start, 0);
  const first = end < 0 ? start : start.slice(0, end);
  const isIndented = /^[^\n]*\n\s*["}\]]|^\[\s*\n|^[^\n]*[[,]\r?\n[ \t]+\{/.test(first);
  const sharesItsLine = end > 0 && !first.includes("\n") && /^[ \t]*[,{]/.test(start.slice(end));
  return isIndented || sharesItsLine ? backToBack : lines;
}

async function* withLineFeeds(texts: Texts): Texts {
  for await (const text of texts) yield text.replaceAll("\r", "\n");
}

function startsWithMessage(array: string): boolean {
  const element = array.slice(1).trimStart();
  const parsed = parseJson(element.slice(0, Math.max(new JsonScanner().scan(element, 0), 0)));
  return "value" in parsed && isMessage(parsed.value);
}
