import { formatBytes, plural } from "@stepmark/core";
import {
  backUp,
  type Contents,
  closeDatabase,
  type Db,
  openDatabase,
  restore,
  withSnapshot,
} from "@stepmark/db";
import type { Command } from "commander";
import { defineFolderCommand, type Output, warn } from "../command-line/command.ts";
import { checkData, isDamaged, repairData } from "./check-data.ts";

/** Unlike other commands, these must work where the data cannot be written to or is damaged. */
async function withoutWriting(folder: string, action: (db: Db) => Output | Promise<Output>): Promise<Output> {
  const db = openDatabase(folder);
  try {
    if (!db.$client.prepare("select 1 from projects").get())
      warn(`${db.folder} holds no project. Check --data.`);
    return await action(db);
  } finally {
    closeDatabase(db);
  }
}

function describe({ projects, annotations }: Contents): string {
  return `${plural(projects, "project")} with ${plural(annotations, "annotation")}`;
}

export function operationsCommands(program: Command): void {
  defineFolderCommand<unknown, [string]>(
    program
      .command("backup <file>")
      .description("Write the data to one checked file, even while it is served"),
    ({ data }, file) =>
      withoutWriting(data, (db) => {
        const backup = backUp(db, file);
        for (const name of backup.leftOut)
          warn(`The kept export "${name}" is left out, since its file is missing or has changed.`);
        return {
          json: backup,
          text: `Backed up ${describe(backup)} and ${plural(backup.keptExports, "kept export")} to ${backup.file} (${formatBytes(backup.bytes)}).`,
        };
      }),
  );

  defineFolderCommand<unknown, [string]>(
    program
      .command("restore <file>")
      .description("Replace the data with a backup, and keep what it replaces"),
    ({ data }, file) => {
      const restored = restore(data, file);
      const kept = restored.replaced ? `\nWhat it held before is in ${restored.replaced}.` : "";
      return { json: restored, text: `Restored ${describe(restored)} to ${restored.data}.${kept}` };
    },
  );

  defineFolderCommand<{ repair?: boolean }>(
    program
      .command("check")
      .description("Verify the database and all that is derived in it")
      .option("--repair", "work wrong derived values out again. It changes no label"),
    ({ data, repair }) =>
      withoutWriting(data, async (db) => {
        const { checks, repaired } = repair
          ? await repairData(db)
          : { checks: await withSnapshot(db, checkData), repaired: 0 };
        const ok = checks.every(({ count }) => count === 0);
        if (!ok) process.exitCode = 1;
        const lines = checks.flatMap(({ name, count, faults }) => [
          `${name}: ${count === 0 ? "ok" : plural(count, "fault")}`,
          ...faults.map((fault) => `  ${fault}`),
          ...(count > faults.length ? [`  and ${count - faults.length} more`] : []),
        ]);
        const verdict = ok
          ? `${repaired > 0 ? `Worked ${plural(repaired, "value")} out again. ` : ""}Nothing is wrong.`
          : isDamaged(checks)
            ? "The data is damaged. Keep a copy of the folder, then bring back a backup with `stepmark restore`."
            : "No work is lost: only values that are derived from it differ. `stepmark check --repair` works them out again.";
        return { json: { ok, checks, repaired }, text: [...lines, verdict].join("\n") };
      }),
  );
}
