import { SaxesParser } from "saxes";
import { readChunks } from "../containers/bytes.ts";
import type { InputFile } from "../contract.ts";
import { damaged, recordTooLarge, unpacksTooLarge } from "../file-errors.ts";
import { LIMITS } from "../limits.ts";

/** Names come without their namespace prefix. */
export interface XmlVisitor {
  open?(name: string, attributes: Record<string, string>): void;
  text?(text: string): void;
  close?(name: string): void;
}

/** A zip file of XML parts. */
export interface Archive {
  has(path: string): boolean;
  /** Feeds a part to the visitor, and yields the share of it read after each chunk. */
  stream(path: string, visitor: XmlVisitor, limit?: number): AsyncGenerator<number, void>;
  /** For a part that the visitor keeps in memory. A missing part is taken as empty. */
  visit(path: string, visitor: XmlVisitor): Promise<void>;
}

export function openArchive(files: InputFile[]): Archive {
  const entries = new Map(files.map((file) => [file.name, file]));

  async function* stream(
    path: string,
    visitor: XmlVisitor,
    limit: number = LIMITS.unpackedBytes,
  ): AsyncGenerator<number, void> {
    const entry = entries.get(path);
    if (!entry) return;
    if (entry.size > limit) throw unpacksTooLarge("The workbook", limit, "Save it as CSV.");
    const parser = xmlParser(visitor);
    const decoder = new TextDecoder("utf-8", { fatal: true });
    let size = 0;
    try {
      for await (const chunk of readChunks(entry.open(), 0, entry.size)) {
        parser.write(decoder.decode(chunk, { stream: true }));
        size += chunk.length;
        yield size / entry.size;
      }
      parser.close();
    } catch (error) {
      throw damaged("workbook", error);
    }
  }
  return {
    has: (path) => entries.has(path),
    stream,
    async visit(path, visitor) {
      for await (const _share of stream(path, visitor, LIMITS.inMemoryBytes));
    },
  };
}

function xmlParser(visitor: XmlVisitor): { write(text: string): void; close(): void } {
  const parser = new SaxesParser();
  const local = (name: string): string => name.slice(name.indexOf(":") + 1);
  let depth = 0;
  /** The parser holds a text in memory until the next tag. */
  let sinceTag = 0;
  parser.on("opentag", ({ name, attributes }) => {
    if (++depth > LIMITS.nesting) throw new Error("its XML nests too deeply");
    sinceTag = 0;
    visitor.open?.(local(name), attributes);
  });
  parser.on("closetag", ({ name }) => {
    depth--;
    visitor.close?.(local(name));
  });
  parser.on("text", (text) => visitor.text?.(text));
  parser.on("cdata", (text) => visitor.text?.(text));
  return {
    write(text) {
      sinceTag += text.length;
      if (sinceTag > LIMITS.recordCharacters) throw recordTooLarge("one of the workbook's cells");
      parser.write(text);
    },
    close: () => void parser.close(),
  };
}
