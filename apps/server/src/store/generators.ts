import { type Db, param, samples, visible } from "@stepmark/db";
import { and, eq, sql } from "drizzle-orm";

/** Makes a look-up of the models that wrote a solution, by its samples' `generator`. Null stands for a sample with none. */
export function generatorFinder(db: Db): (solutionId: number) => (string | null)[] {
  const query = db
    .selectDistinct({ generator: sql<string | null>`cast(${samples.metadata} ->> 'generator' as text)` })
    .from(samples)
    .where(and(eq(samples.solutionId, param("id")), visible(samples)))
    .prepare();
  return (id) => query.all({ id }).map(({ generator }) => generator);
}
