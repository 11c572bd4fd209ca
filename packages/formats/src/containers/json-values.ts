import { UserError } from "@stepmark/core";
import { cutOff, recordTooLarge } from "../file-errors.ts";
import { JsonScanner } from "../json/json-scanner.ts";
import { LIMITS } from "../limits.ts";
import type { BadRow, Batches, Row } from "./container.ts";
import { countLines, type Texts } from "./decode.ts";
import { jsonRow } from "./json-row.ts";

/**
 * Reads concatenated JSON values or, with `inArrays`, the elements of one or more top-level arrays.
 * stream-json 3.9 gives no record's line or source text, stops for good at a bad record or Python's `NaN`, and
 * took 2.7 times as long on a 56 MB array.
 */
export async function* readJsonValues(texts: Texts, inArrays: boolean): Batches {
  const scanner = new JsonScanner();
  const nextToken = /[^\s,]/g;
  let line = 1;
  let count = 0;
  let arrayIsOpen = false;
  /** The start of the current value. */
  let pending = "";
  let isUnquoted = false;
  const place = (): string => `line ${line} (record ${count + 1})`;

  for await (const text of texts) {
    const rows: (Row | BadRow)[] = [];
    for (let at = 0; at < text.length; ) {
      if (!pending) {
        nextToken.lastIndex = at;
        const start = nextToken.exec(text)?.index ?? text.length;
        line += countLines(text.slice(at, start));
        at = start;
        const character = text[at];
        if (character === undefined) break;
        if (inArrays && character === (arrayIsOpen ? "]" : "[")) {
          arrayIsOpen = !arrayIsOpen;
          at++;
        } else if (character === "{" || character === "[" || (arrayIsOpen && /["\w-]/.test(character))) {
          isUnquoted = !/["[{]/.test(character);
          if (!isUnquoted) scanner.scan(character, 0);
          pending = character;
          at++;
        } else {
          yield rows;
          throw unexpected(text.slice(at, at + 30), line);
        }
        continue;
      }
      const end = isUnquoted ? endOfWord(text, at) : scanner.scan(text, at);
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
    `Line ${line} has ${found} where a record should start. Fix the JSON there.`,
  );
}
