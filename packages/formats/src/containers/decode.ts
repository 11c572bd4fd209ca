import { Buffer, isAscii, isUtf8 } from "node:buffer";
import { UserError } from "@stepmark/core";
import { cutOff } from "../file-errors.ts";
import type { Chunks } from "./bytes.ts";
import type { Note } from "./container.ts";

export type Texts = AsyncGenerator<string, void>;

interface DecodedText {
  /** Null while nothing but ASCII has been seen. */
  encoding: "UTF-8" | "UTF-16" | "Windows-1252" | null;
  texts: Texts;
}

/** Decodes a file whose first bytes are `head`. A byte is never replaced by a stand-in character. */
export function decode(head: Buffer, chunks: Chunks, note: Note): DecodedText {
  const utf16 = utf16Order(head);
  if (utf16) return { encoding: "UTF-16", texts: decodeUtf16(chunks, utf16) };
  const decoded: DecodedText = { encoding: null, texts: decodeBytes() };

  async function* decodeBytes(): Texts {
    const windows = new TextDecoder("windows-1252");
    let line = 1;
    for await (const { bytes, last } of wholeCharacters(chunks)) {
      const ascii = isAscii(bytes);
      const utf8 = ascii || isUtf8(bytes);
      if (!ascii) decoded.encoding ??= utf8 || looksLikeUtf8(bytes) ? "UTF-8" : "Windows-1252";
      let text: string;
      if (ascii) {
        text = bytes.toString("latin1");
      } else if (decoded.encoding === "UTF-8") {
        if (!utf8) throw last ? cutOff("it ends inside a character") : mixedEncodings(bytes, line, false);
        text = bytes.toString("utf8");
      } else {
        if (looksLikeUtf8(bytes)) throw mixedEncodings(bytes, line, true);
        note(
          "encoding",
          "The file is not UTF-8, so it was read as Windows-1252. Check its accented letters.",
        );
        // Without `stream`, some Node releases decode this as Latin-1 and lose € and curly quotes.
        text = windows.decode(bytes, { stream: true });
      }
      yield line === 1 ? text.replace(/^\uFEFF+/, "") : text;
      line += countLines(text);
    }
  }
  return decoded;
}

export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** By the byte order mark, or by the zero bytes of the ASCII that every format here starts with. */
function utf16Order(head: Buffer): string | null {
  const [a, b, c, d] = head;
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return "utf-16le";
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return "utf-16be";
  return null;
}

async function* decodeUtf16(chunks: Chunks, order: string): Texts {
  const decoder = new TextDecoder(order, { fatal: true });
  const decodeNext = (chunk?: Buffer): string => {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      if (!chunk) throw cutOff("it ends inside a character");
      throw new UserError(
        "bad-encoding",
        "The file starts as UTF-16 but does not go on so. Save it as UTF-8.",
      );
    }
  };
  for await (const chunk of chunks) yield decodeNext(chunk);
  decodeNext();
}

/** Holds back the start of a UTF-8 character that a chunk's end divides. */
async function* wholeCharacters(chunks: Chunks): AsyncGenerator<{ bytes: Buffer; last: boolean }> {
  let carried: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const bytes = carried.length > 0 ? Buffer.concat([carried, chunk]) : chunk;
    const back = [0xc0, 0xe0, 0xf0].findIndex((lead, index) => (bytes.at(-1 - index) ?? 0) >= lead) + 1;
    carried = Buffer.from(bytes.subarray(bytes.length - back));
    yield { bytes: bytes.subarray(0, bytes.length - back), last: false };
  }
  if (carried.length > 0) yield { bytes: carried, last: true };
}

/**
 * Whether a whole run of high bytes is a UTF-8 character of the common kind. A capital such as Ü before
 * a curly quote is valid UTF-8 by chance, so two-byte characters count only up to Cyrillic.
 */
function looksLikeUtf8(bytes: Buffer): boolean {
  const character =
    /(?<![\x80-\xff])(?:[\xc2\xc3\xce-\xd1][\x80-\xbf]|[\xe2-\xe8\xef][\x80-\xbf]{2}|\xf0[\x80-\xbf]{3})/;
  return character.test(bytes.toString("latin1"));
}

function mixedEncodings(bytes: Buffer, firstLine: number, isUtf8Odd: boolean): UserError {
  const lines = bytes.toString("latin1").split("\n");
  const odd = lines
    .map((line) => Buffer.from(line, "latin1"))
    .findIndex((line) => (isUtf8Odd ? looksLikeUtf8(line) : !isUtf8(line)));
  const how = isUtf8Odd ? "is UTF-8 and earlier lines are not" : "is not UTF-8 and other text in the file is";
  return new UserError("bad-encoding", `Line ${firstLine + odd} ${how}. Save the whole file as UTF-8.`);
}
