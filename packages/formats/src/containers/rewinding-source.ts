import { Buffer } from "node:buffer";
import type { Source } from "../contract.ts";
import type { Chunks } from "./bytes.ts";

/** Most files fit in this whole, and are unpacked only once. */
const KEPT_BYTES = 16 * 1024 ** 2;

/** Random access to a stream. It keeps the latest bytes, and starts the stream again to reach earlier ones. */
export function rewindingSource(size: number, open: () => Chunks): Source {
  let stream = open();
  let kept: { start: number; bytes: Buffer }[] = [];
  let reached = 0;

  async function read(position: number, length: number): Promise<Uint8Array> {
    const end = Math.min(size, position + length);
    if (position < (kept[0]?.start ?? reached)) {
      await stream.return();
      [stream, kept, reached] = [open(), [], 0];
    }
    while (reached < end) {
      const next = await stream.next();
      if (next.done) break;
      kept.push({ start: reached, bytes: next.value });
      reached += next.value.length;
      while ((kept[1]?.start ?? reached) < Math.min(position, reached - KEPT_BYTES)) kept.shift();
    }
    const parts = kept.filter(({ start, bytes }) => start < end && start + bytes.length > position);
    return Buffer.concat(
      parts.map(({ start, bytes }) => bytes.subarray(Math.max(0, position - start), end - start)),
    );
  }

  // Parquet asks for several columns at once, so reads take turns.
  let last: Promise<unknown> = Promise.resolve();
  return {
    size,
    read(position, length) {
      const result = last.then(() => read(position, length));
      last = result;
      return result;
    },
  };
}
