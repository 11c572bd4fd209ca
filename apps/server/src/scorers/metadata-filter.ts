import { type SelectionOptions, UserError } from "@stepmark/core";
import { type Db, param, prepared, samples, visible } from "@stepmark/db";
import { and, eq } from "drizzle-orm";

type Wanted = NonNullable<SelectionOptions["metadata"]>;

const metadataOfProblem = prepared((db) =>
  db
    .select({ solutionId: samples.solutionId, metadata: samples.metadata })
    .from(samples)
    .where(and(eq(samples.problemId, param("problemId")), visible(samples)))
    .prepare(),
);

export function describeMetadata(wanted: Wanted): string {
  return Object.entries(wanted)
    .map(([key, values]) => `${key} is ${values.join(" or ")}`)
    .join(" and ");
}

/** Finds the solutions that have a sample with the wanted metadata. Values are compared as text. */
export class MetadataFilter {
  private readonly db: Db;
  private readonly wanted: Wanted;
  private hasMatched = false;

  constructor(db: Db, wanted: Wanted) {
    this.db = db;
    this.wanted = wanted;
  }

  /** A problem that was imported alone, as in MATH-500, lends its metadata to its solutions. */
  solutionsOf(problemId: number): Set<number | null> {
    const rows = metadataOfProblem(this.db).all({ problemId });
    const shared = rows.find(({ solutionId }) => solutionId === null)?.metadata;
    const matching = rows.filter(({ metadata }) =>
      Object.entries(this.wanted).every(([key, values]) => {
        const value = metadata[key] ?? shared?.[key] ?? null;
        return typeof value !== "object" && values.includes(String(value));
      }),
    );
    this.hasMatched ||= matching.length > 0;
    return new Set(matching.map(({ solutionId }) => solutionId));
  }

  /** Call it after the last problem. A misspelt filter must not pass for an empty pool. */
  assertMatched(): void {
    if (this.hasMatched) return;
    throw new UserError(
      "invalid",
      `No problem to select from has a sample whose ${describeMetadata(this.wanted)}. Check the spelling, capitals included.`,
    );
  }
}
