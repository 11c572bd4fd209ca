import { TOO_LARGE } from "../file-errors.ts";
import { JsonScanner } from "../json/json-scanner.ts";
import { LIMITS } from "../limits.ts";
import type { BadRow, Batches, Row } from "./container.ts";
import type { Texts } from "./decode.ts";
import { jsonRow } from "./json-row.ts";

export async function* readJsonLines(texts: Texts): Batches {
  let number = 1;
  /** The start of the current line. Null once it has passed the limit and is being skipped. */
  let pending: string | null = "";
  for await (const text of texts) {
    const rows: (Row | BadRow)[] = [];
    for (let start = 0; start < text.length; ) {
      const end = text.indexOf("\n", start);
      if (pending !== null) pending += text.slice(start, end < 0 ? undefined : end);
      if (pending !== null && pending.length > LIMITS.recordCharacters) {
        rows.push({ place: `line ${number}`, cause: TOO_LARGE, code: "record-too-large" });
        pending = null;
      }
      if (end < 0) break;
      // Trimming also drops the byte order mark of a second file that was appended.
      const line = pending?.trim();
      if (line) rows.push(jsonRow(line, `line ${number}`));
      pending = "";
      number++;
      start = end + 1;
    }
    yield rows;
  }
  const last = pending?.trim();
  if (!last) return;
  const place = `line ${number}`;
  if (new JsonScanner().scan(last, 0) >= 0) yield [jsonRow(last, place)];
  else yield [{ place, cause: "is cut off: the file ends in the middle of this record", code: "cut-off" }];
}
