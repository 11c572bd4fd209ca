import { type Db, listKeptExports, readKeptExport, withSnapshot, writeInBatches } from "@stepmark/db";
import { COMMAND_LINE, logChange } from "../store/audit-log.ts";
import { checkAnnotations } from "./check-annotations.ts";
import { checkCounts } from "./check-counts.ts";
import { checkGold } from "./check-gold.ts";
import { checkLeases } from "./check-leases.ts";
import { checkSolutions } from "./check-solutions.ts";
import type { Finding } from "./finding.ts";

/** Each check yields each thing that is wrong, and holds no more than a page of rows. */
const CHECKS = {
  integrity: checkIntegrity,
  "foreign keys": checkForeignKeys,
  annotations: checkAnnotations,
  solutions: checkSolutions,
  counts: checkCounts,
  leases: checkLeases,
  gold: checkGold,
  "kept exports": checkKeptExports,
} satisfies Record<string, (db: Db) => Iterable<Finding>>;

const FAULTS_NAMED = 20;

interface CheckResult {
  name: string;
  count: number;
  /** How many of them are derived values, which `repairData` works out again. */
  derived: number;
  /** The first few. */
  faults: string[];
}

/** Verifies the file, and works out again all that is derived. Give it a snapshot. */
export function checkData(db: Db, repairs?: ((db: Db) => void)[]): CheckResult[] {
  return Object.entries(CHECKS).map(([name, check]) => {
    const result: CheckResult = { name, count: 0, derived: 0, faults: [] };
    const note = (fault: Finding): void => {
      if (result.count++ < FAULTS_NAMED) result.faults.push(typeof fault === "string" ? fault : fault.text);
      if (typeof fault === "string") return;
      result.derived++;
      repairs?.push(fault.repair);
    };
    try {
      for (const fault of check(db)) note(fault);
    } catch (error) {
      note(`The check could not go on: ${(error as Error).message}`);
    }
    return result;
  });
}

export function isDamaged(checks: CheckResult[]): boolean {
  return checks.some(({ count, derived }) => count > derived);
}

/** A solution's state follows from its annotations' summaries, and the totals from the states. */
const REPAIR_ROUNDS = 3;

/** Works wrong derived values out again, unless the data itself is damaged. Returns the check that follows. */
export async function repairData(db: Db): Promise<{ checks: CheckResult[]; repaired: number }> {
  for (let round = 0, repaired = 0; ; round++) {
    const repairs: ((db: Db) => void)[] = [];
    const checks = await withSnapshot(db, (snapshot) => checkData(snapshot, repairs));
    if (repairs.length === 0 || isDamaged(checks) || round === REPAIR_ROUNDS) return { checks, repaired };
    repaired += repairs.length;
    repairs.reverse();
    await writeInBatches(db, () => {
      repairs.pop()?.(db);
      return repairs.length > 0;
    });
    logChange(db, null, COMMAND_LINE, "data", "Worked derived values out again.");
  }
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
