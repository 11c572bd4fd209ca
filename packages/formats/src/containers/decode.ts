import { Buffer, isAscii, isUtf8 } from "node:buffer";
import { UserError } from "@stepmark/core";
import { cutOff } from "../file-errors.ts";
import type { Chunks } from "./bytes.ts";
import type { Note } from "./container.ts";

export type Texts = AsyncGenerator<string, void>;

const WINDOWS_NOTE =
  "The file is not UTF-8, so it was read as Windows-1252. If its text is garbled, name its encoding (--encoding gbk, shift_jis, windows-1251 or another).";

/** `encoding` is null while only ASCII has been seen. */
type DecodedText = { encoding: string | null; texts: Texts };

/** Decodes a file that starts with `head`. Its first non-ASCII chunk decides between UTF-8 and Windows-1252. */
export function decode(head: Buffer, chunks: Chunks, note: Note): DecodedText {
  // UTF-16 starts with a byte order mark, or with ASCII, in which every other byte is zero.
  const utf16 = /^(?:(\xff\xfe|[^\0]\0[^\0]\0)|\xfe\xff|\0[^\0]\0[^\0])/.exec(head.toString("latin1"));
  if (utf16) return { ...decodeAs(utf16[1] ? "utf-16le" : "utf-16be", chunks), encoding: "UTF-16" };
  const decoded: DecodedText = { encoding: null, texts: decodeBytes() };

  async function* decodeBytes(): Texts {
    let line = 1;
    for await (const { bytes, last } of wholeCharacters(chunks)) {
      if (!isAscii(bytes)) decoded.encoding ??= isUtf8(bytes) || hasUtf8(bytes) ? "UTF-8" : "Windows-1252";
      const windows = decoded.encoding === "Windows-1252";
      const isMixed = (part: Buffer): boolean => (windows ? hasUtf8(part) : !isUtf8(part));
      if (isMixed(bytes)) {
        if (last) throw cutOff("it ends inside a character");
        const lines = bytes.toString("latin1").split("\n");
        line += lines.findIndex((text) => isMixed(Buffer.from(text, "latin1")));
        const how = windows ? "UTF-8 and earlier lines are not" : "not UTF-8 and other text in the file is";
        throw new UserError(
          "bad-encoding",
          `Line ${line} is ${how}. Save the whole file as UTF-8, or name its encoding (--encoding).`,
        );
      }
      if (windows) note("encoding", WINDOWS_NOTE);
      // Without `stream`, some Node releases decode Windows-1252 as Latin-1 and lose € and curly quotes.
      const text = windows ? new TextDecoder("cp1252").decode(bytes, { stream: true }) : bytes.toString();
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

export function decodeAs(name: string, chunks: Chunks): DecodedText {
  try {
    const decoder = new TextDecoder(name, { fatal: true });
    return { encoding: decoder.encoding.toUpperCase(), texts: decodeWith(decoder, chunks) };
  } catch {
    const message = `There is no encoding called "${name}". Use a name such as utf-8, gbk, big5, shift_jis, euc-kr or windows-1251.`;
    throw new UserError("unknown-encoding", message);
  }
}

async function* decodeWith(decoder: InstanceType<typeof TextDecoder>, chunks: Chunks): Texts {
  let line = 1;
  let last = false;
  try {
    for await (const chunk of chunks) {
      const text = decoder.decode(chunk, { stream: true });
      line += countLines(text);
      yield text;
    }
    last = true;
    decoder.decode();
  } catch (error) {
    if ((error as { code?: string }).code !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    if (last) throw cutOff("it ends inside a character");
    const message = `At or after line ${line}, the file is not ${decoder.encoding.toUpperCase()}. Save it as UTF-8, or name its encoding (--encoding).`;
    throw new UserError("bad-encoding", message);
  }
}

/** Moves a UTF-8 character that is split across two chunks into the second. */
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
 * Whether the bytes hold a common UTF-8 character, so that a mixed file is refused and not garbled. Only some
 * lead bytes count, because Windows-1252 text such as Ü before a curly quote is valid UTF-8 by chance.
 */
function hasUtf8(bytes: Buffer): boolean {
  const character =
    /(?<![\x80-\xff])(?:[\xc2\xc3\xce-\xd1][\x80-\xbf]|[\xe2-\xe8\xef][\x80-\xbf]{2}|\xf0[\x80-\xbf]{3})/;
  return character.test(bytes.toString("latin1"));
}
