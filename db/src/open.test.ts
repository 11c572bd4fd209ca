import { chmodSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { closeDatabase, openDatabase } from "./open.ts";

test.skipIf(process.platform === "win32")("a database in an open folder is for its owner alone", () => {
  const folder = mkdtempSync(join(tmpdir(), "stepmark-"));
  chmodSync(folder, 0o755);
  const db = openDatabase(folder);
  onTestFinished(() => {
    closeDatabase(db);
    rmSync(folder, { recursive: true });
  });
  const modes = ["stepmark.db", "stepmark.db-wal"].map((name) => statSync(join(folder, name)).mode & 0o777);
  expect(modes).toEqual([0o600, 0o600]);
});

test("commits are synced to the disk itself, by a SQLite whose write-ahead log is fixed", () => {
  const folder = mkdtempSync(join(tmpdir(), "stepmark-"));
  const db = openDatabase(folder);
  onTestFinished(() => {
    closeDatabase(db);
    rmSync(folder, { recursive: true });
  });
  expect(["synchronous", "fullfsync"].map((name) => db.$client.pragma(name, { simple: true }))).toEqual([
    2, 1,
  ]);
  const version = db.$client.prepare("select sqlite_version()").pluck().get();
  expect(version.localeCompare("3.51.3", "en", { numeric: true })).toBeGreaterThanOrEqual(0);
});
