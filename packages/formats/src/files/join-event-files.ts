/** OpenHands saves a conversation as a folder with a file for each event. Such a folder is read as one file. */
import { Buffer } from "node:buffer";
import { posix } from "node:path";
import { type Chunks, readChunks } from "../containers/bytes.ts";
import { rewindingSource } from "../containers/rewinding-source.ts";
import type { InputFile } from "../contract.ts";

/** The SDK's names, and those of earlier versions. */
const EVENT_FILE = /(?:^|\/)(?:event-\d{5,}-[\da-f-]+|events\/\d+)\.json$/;

/** `files` are in reading order, which is the events' own. */
export function joinEventFiles(files: InputFile[]): InputFile[] {
  const folders = new Map<string, InputFile[]>();
  for (const file of files.filter(({ name }) => EVENT_FILE.test(name))) {
    const folder = posix.dirname(file.name);
    const events = folders.get(folder) ?? [];
    events.push(file);
    folders.set(folder, events);
  }
  return files.flatMap((file) => {
    const folder = posix.dirname(file.name);
    const events = EVENT_FILE.test(file.name) ? folders.get(folder) : undefined;
    if (!events) return file;
    if (file !== events[0]) return [];
    const size = events.reduce((sum, each) => sum + each.size + 1, 0);
    return {
      name: posix.join(folder, "*.json"),
      size,
      open: () => rewindingSource(size, () => linesOf(events)),
    };
  });
}

async function* linesOf(events: InputFile[]): Chunks {
  for (const event of events) {
    yield* readChunks(event.open(), 0, event.size);
    yield Buffer.from("\n");
  }
}
