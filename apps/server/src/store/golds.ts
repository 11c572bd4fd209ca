import { type GoldUse, type GoldVerdict, UserError } from "@stepmark/core";
import { type Db, type Gold, golds, members, param, prepared, type Solution } from "@stepmark/db";
import { and, eq, isNotNull } from "drizzle-orm";
import type { Project } from "./projects.ts";

const byId = prepared((db) =>
  db
    .select()
    .from(golds)
    .where(eq(golds.solutionId, param("id")))
    .prepare(),
);

export function findGold(db: Db, solutionId: number): Gold | undefined {
  return byId(db).get({ id: solutionId });
}

export function getGold(db: Db, projectId: number, solutionId: number): Gold {
  const gold = findGold(db, solutionId);
  if (gold?.projectId !== projectId)
    throw new UserError("not-found", "This project has no such gold question.", 404);
  return gold;
}

/** Makes gold of a solution. One that is gold already keeps its verdict, and only changes its use. */
export function storeGold(
  db: Db,
  project: Project,
  { id: solutionId, draw }: Solution,
  { use, ...verdict }: GoldVerdict & { use: GoldUse },
): void {
  const { id: projectId, guidelinesVersion } = project;
  db.insert(golds)
    .values({
      solutionId,
      projectId,
      use,
      verdict,
      guidelinesVersion,
      state: "active",
      onProbation: false,
      checkedAfter: 0,
      draw,
      updatedAt: Date.now(),
    })
    .onConflictDoUpdate({ target: golds.solutionId, set: { use } })
    .run();
  resetHasGoldLeft(db, projectId);
}

export function updateGold(
  db: Db,
  gold: Pick<Gold, "solutionId" | "projectId">,
  values: Partial<Gold>,
): void {
  db.update(golds).set(values).where(eq(golds.solutionId, gold.solutionId)).run();
  resetHasGoldLeft(db, gold.projectId);
}

function resetHasGoldLeft(db: Db, projectId: number): void {
  db.update(members)
    .set({ hasGoldLeft: null })
    .where(and(eq(members.projectId, projectId), isNotNull(members.hasGoldLeft)))
    .run();
}
