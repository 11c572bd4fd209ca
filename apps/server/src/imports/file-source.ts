import { createHash } from "node:crypto";
import { open } from "node:fs/promises";
import { UserError } from "@stepmark/core";
import type { Source } from "@stepmark/formats";

/** Opens a file as the `Source` that readers take, and closes it after `use`. */
export async function withSource<T>(path: string, use: (source: Source) => Promise<T>): Promise<T> {
  const file = await open(path);
  try {
    const stats = await file.stat();
    if (stats.isDirectory()) throw new UserError("file", `${path} is a folder, where a file was expected.`);
    return await use({
      size: stats.size,
      async read(position, length) {
        const buffer = Buffer.allocUnsafe(Math.max(0, Math.min(length, stats.size - position)));
        const { bytesRead } = await file.read(buffer, 0, buffer.length, position);
        return buffer.subarray(0, bytesRead);
      },
    });
  } finally {
    await file.close();
  }
}

export async function hashSource(source: Source, onProgress: () => void): Promise<string> {
  const hash = createHash("sha256");
  const chunk = 1024 ** 2;
  for (let position = 0; position < source.size; position += chunk) {
    hash.update(await source.read(position, chunk));
    onProgress();
  }
  return hash.digest("hex");
}
