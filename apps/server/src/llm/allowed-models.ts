import { type Role, UserError } from "@stepmark/core";
import { allowedModels, type Db, type Model } from "@stepmark/db";
import { eq } from "drizzle-orm";
import { listModels } from "./models.ts";

/** Calls cost money, so a manager has only the models that an admin has allowed the project. An admin has all. */
export function usableModels(db: Db, projectId: number, role: Role): (Model & { allowed: boolean })[] {
  const rows = db.select().from(allowedModels).where(eq(allowedModels.projectId, projectId)).all();
  return listModels(db)
    .map((model) => ({ ...model, allowed: rows.some((row) => row.model === model.name) }))
    .filter(({ allowed }) => allowed || role === "admin");
}

/** A manager gets the same answer whether or not the model exists. */
export function assertMayUseModel(db: Db, projectId: number, role: Role, name: string): void {
  const wanted = name.trim().normalize("NFC");
  if (role === "admin" || usableModels(db, projectId, role).some((model) => model.name === wanted)) return;
  throw new UserError(
    "forbidden",
    `This project may use no model called "${name}". An admin can allow one on the Models page.`,
    403,
  ).about("model");
}
