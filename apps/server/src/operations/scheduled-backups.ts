import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { type Backup, momentInName } from "@stepmark/db";
import type { FastifyBaseLogger } from "fastify";

export interface BackupSchedule {
  everyMs: number;
  keep: number;
  folder: string;
}

const LONGEST_WAIT_MS = 600_000;
/** The backups' disk may be another machine's, with a clock of its own. */
const CLOCK_SKEW_MS = 5000;
const SCHEDULED = /^scheduled-\d{8}T[\d.]+Z\.db$/;
const HALF_WRITTEN = /^scheduled-.*\.db\.partial/;

// From source, this process has a TypeScript loader, which the command needs too.
const STEPMARK = import.meta.url.endsWith(".ts")
  ? ["--import", "tsx", fileURLToPath(new URL("../cli.ts", import.meta.url))]
  : [fileURLToPath(new URL("./cli.js", import.meta.url))];

const madeAt = (file: string): number => statSync(file).mtimeMs;

/**
 * Runs `stepmark backup` whenever the newest scheduled backup is `everyMs` old, so a restart puts none off.
 * It is a process and not a thread because only a process can be stopped in the middle of a statement.
 */
export async function keepBackingUp(
  data: string,
  { everyMs, keep, folder }: BackupSchedule,
  log: FastifyBaseLogger,
  signal: AbortSignal,
): Promise<void> {
  const filesLike = (pattern: RegExp): string[] =>
    readdirSync(folder)
      .filter((name) => pattern.test(name))
      .sort()
      .map((name) => join(folder, name));
  // By the files' times, since their names are out of order once the clock has been set back.
  const oldestFirst = (): string[] => filesLike(SCHEDULED).sort((a, b) => madeAt(a) - madeAt(b));

  while (!signal.aborted) {
    let waitMs = everyMs;
    try {
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      // A backup from the future, by a clock that has been set back, would put off the next until that time.
      const overdue = new Date(Date.now() - everyMs);
      for (const file of filesLike(SCHEDULED))
        if (madeAt(file) > Date.now() + CLOCK_SKEW_MS) utimesSync(file, overdue, overdue);
      const newest = oldestFirst().at(-1);
      const dueInMs = newest ? madeAt(newest) + everyMs - Date.now() : 0;
      if (dueInMs > 0) waitMs = dueInMs;
      else {
        for (const file of filesLike(HALF_WRITTEN)) rmSync(file);
        const file = join(folder, `scheduled-${momentInName()}.db`);
        const args = [...STEPMARK, "backup", file, "--data", data, "--json"];
        const { stdout } = await promisify(execFile)(process.execPath, args, { signal });
        // Only once there is a good one to take their place.
        for (const old of oldestFirst().slice(0, -keep)) if (old !== file) rmSync(old);
        const backup = JSON.parse(stdout) as Backup;
        log[backup.leftOut.length > 0 ? "warn" : "info"](backup, "backed up");
      }
    } catch (error) {
      if (!signal.aborted) log.error({ err: error }, "backup failed");
    }
    await sleep(Math.min(waitMs, LONGEST_WAIT_MS), undefined, { signal }).catch(() => {});
  }
}
