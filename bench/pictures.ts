// Usage: node scripts/build.js && npx tsx bench/pictures.ts [TRACES]
// Imports and exports traces that each hold 20 screenshots inline, no two alike. It needs about 6 GB of disk.
import { randomBytes } from "node:crypto";
import { createWriteStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { dataUrl, png } from "../apps/server/src/testing/pictures.ts";
import { CLI, measureProgram } from "./lib/program.ts";

const TRACES = Number(process.argv[2] ?? 1000);
const SCREENSHOTS = 20;
const TARGET_MB = 400;

/** A blank page with a patch of noise, which gives it the weight of a real screenshot: about 100 kB. */
const noise = randomBytes(3 * 180 * 180);
const screenshot = png(1280, 720, (x, y) =>
  x < 180 && y < 180 ? noise.readUIntBE(3 * (180 * y + x), 3) : 0xffffff,
);

function* lines(): Generator<string> {
  for (let trace = 0; trace < TRACES; trace++) {
    const turns = Array.from({ length: SCREENSHOTS }, (_, turn) => {
      // Bytes after a PNG's end make it another picture to a hash, and save encoding each one.
      const url = dataUrl(Buffer.concat([screenshot, Buffer.from(`${trace}-${turn}`)]));
      const call = { id: `call-${turn}`, function: { name: "click", arguments: `{"x": ${turn}}` } };
      return [
        { role: "assistant", content: null, tool_calls: [call] },
        { role: "tool", tool_call_id: call.id, content: [{ type: "image_url", image_url: { url } }] },
      ];
    });
    yield `${JSON.stringify({ messages: [{ role: "user", content: `Book flight ${trace}.` }, ...turns.flat()] })}\n`;
  }
}

const folder = mkdtempSync(join(tmpdir(), "stepmark-pictures-"));
const [file, data] = [join(folder, "traces.jsonl"), join(folder, "data")];
const megabytes = (path: string): number => Math.round(statSync(path).size / 1e6);
async function measure(...args: string[]): Promise<object> {
  const { seconds, peakMb } = await measureProgram(CLI, ...args, "--project", "p", "--data", data);
  return { seconds: Math.round(seconds), "peak MB": Math.round(peakMb), "target MB": TARGET_MB };
}
try {
  await pipeline(lines, createWriteStream(file));
  const fileMb = megabytes(file);
  const imported = await measure("import", file);
  rmSync(file);
  console.table({ Import: imported, Export: await measure("export", "--format", "stepmark", "--out", file) });
  console.log(
    `The file had ${fileMb} MB, the database has ${megabytes(join(data, "stepmark.db"))} and the export ${megabytes(file)}.`,
  );
} finally {
  rmSync(folder, { recursive: true, force: true });
}
