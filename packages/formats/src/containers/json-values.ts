import { UserError } from "@stepmark/core";
import { cutOff, recordTooLarge } from "../file-errors.ts";
import { JsonScanner } from "../json/json-scanner.ts";
import { LIMITS } from "../limits.ts";
import type { BadRow, Batches, Row } from "./container.ts";
import { countLines, type Texts } from "./decode.ts";
import { jsonRow } from "./json-row.ts";

/** Reads values that stand back to back or, with `inArrays`, the elements of arrays that do. */
export async function* readJsonValues(texts: Texts, inArrays: boolean): Batches {
  const scanner = new JsonScanner();
  const nextMark = /[^\s,]/g;
  let line = 1;
  let count = 0;
  let arrayIsOpen = false;
  /** The start of the current value. */
  let pending = "";
  let isBare = false;
  const place = (): string => `line ${line} (record ${count + 1})`;

  for await (const text of texts) {
    const rows: (Row | BadRow)[] = [];
    for (let at = 0; at < text.length; ) {
      if (!pending) {
        nextMark.lastIndex = at;
        const start = nextMark.exec(text)?.index ?? text.length;
        line += countLines(text.slice(at, start));
        at = start;
        const mark = text[at];
        if (mark === undefined) break;
        if (inArrays && mark === (arrayIsOpen ? "]" : "[")) {
          arrayIsOpen = !arrayIsOpen;
          at++;
        } else if (mark === "{" || mark === "[" || (arrayIsOpen && /["\w-]/.test(mark))) {
          isBare = !/["[{]/.test(mark);
          if (!isBare) scanner.scan(mark, 0);
          pending = mark;
          at++;
        } else {
          yield rows;
          throw unexpected(text.slice(at, at + 30), line);
        }
        continue;
      }
      const end = isBare ? endOfWord(text, at) : scanner.scan(text, at);
      pending += text.slice(at, end < 0 ? undefined : end);
      if (pending.length > LIMITS.recordCharacters) throw recordTooLarge(place());
      if (end < 0) break;
      rows.push(jsonRow(pending, place()));
      line += countLines(pending);
      count++;
      pending = "";
      at = end;
    }
    yield rows;
  }
  if (pending) throw cutOff(`the record at ${place()} never closes`);
  if (arrayIsOpen) throw cutOff(`its array has no closing bracket after record ${count}`);
}

function endOfWord(text: string, from: number): number {
  const boundary = /[\s,\]]/g;
  boundary.lastIndex = from;
  return boundary.exec(text)?.index ?? -1;
}

function unexpected(text: string, line: number): UserError {
  const found = JSON.stringify(text.split("\n")[0]);
  return new UserError(
    "invalid-json",
    `Line ${line} has ${found} where a record should start. Mend the JSON there.`,
  );
}
