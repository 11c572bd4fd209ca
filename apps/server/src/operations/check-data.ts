import { type Db, listKeptExports, readKeptExport } from "@stepmark/db";
import { checkAnnotations } from "./check-annotations.ts";
import { checkCounts } from "./check-counts.ts";
import { checkGold } from "./check-gold.ts";
import { checkLeases } from "./check-leases.ts";
import { checkSolutions } from "./check-solutions.ts";

/** Each check yields a sentence for each thing that is wrong, and holds no more than a page of rows. */
const CHECKS = {
  integrity: checkIntegrity,
  "foreign keys": checkForeignKeys,
  annotations: checkAnnotations,
  solutions: checkSolutions,
  counts: checkCounts,
  leases: checkLeases,
  gold: checkGold,
  "kept exports": checkKeptExports,
} satisfies Record<string, (db: Db) => Iterable<string>>;

const FAULTS_NAMED = 20;

interface CheckResult {
  name: string;
  count: number;
  /** The first few. */
  faults: string[];
}

/** Verifies the file, and works out again all that is derived. Give it a snapshot. */
export function checkData(db: Db): CheckResult[] {
  return Object.entries(CHECKS).map(([name, check]) => {
    const result: CheckResult = { name, count: 0, faults: [] };
    const note = (fault: string): void => {
      if (result.count++ < FAULTS_NAMED) result.faults.push(fault);
    };
    try {
      for (const fault of check(db)) note(fault);
    } catch (error) {
      note(`The check could not go on: ${(error as Error).message}`);
    }
    return result;
  });
}

function* checkIntegrity(db: Db): Generator<string> {
  for (const line of db.$client.prepare<[], string>("pragma integrity_check").pluck().iterate()) {
    if (line !== "ok") yield line;
  }
}

function* checkForeignKeys(db: Db): Generator<string> {
  const broken = db.$client.prepare<[], { table: string; rowid: number; parent: string }>(
    "pragma foreign_key_check",
  );
  for (const { table, rowid, parent } of broken.iterate())
    yield `Row ${rowid} of ${table} refers to a row of ${parent} that is missing.`;
}

function* checkKeptExports(db: Db): Generator<string> {
  for (const kept of listKeptExports(db.$client)) {
    if (!readKeptExport(db.folder, kept))
      yield `The file of the kept export "${kept.name}", exports/${kept.id}, is missing or has changed.`;
  }
}
