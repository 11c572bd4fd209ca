import { randomBytes } from "node:crypto";
import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { sourceOf } from "../testing/files.ts";
import { listZip } from "./zip.ts";

test("a file in an archive can be read in any order, however large", async () => {
  const bytes = Buffer.concat(Array(200).fill(randomBytes(100_003)));
  const [file] = await listZip(sourceOf(zipSync({ "a/b": bytes }, { level: 0 })));
  const source = file.open();
  const positions = [bytes.length - 10, 5, 19_000_000, 18_000_000, 0];
  const parts = await Promise.all(positions.map((position) => source.read(position, 200_000)));
  expect(
    parts.map((part, at) => bytes.subarray(positions[at], positions[at] + 200_000).equals(part)),
  ).not.toContain(false);
});

test("a file that is compressed with Zstandard is unpacked", async () => {
  // A frame of one block, which repeats "a" 100 times.
  const zip = Buffer.from(zipSync({ a: Buffer.from("28b52ffd206423030061", "hex") }, { level: 0 }));
  const entry = zip.indexOf("PK\x01\x02");
  zip.writeUInt16LE(93, entry + 10);
  zip.writeUInt32LE(100, entry + 24);
  const [file] = await listZip(sourceOf(zip));
  expect(Buffer.from(await file.open().read(0, 100)).toString()).toBe("a".repeat(100));
});
