import type { Image } from "@stepmark/core";
import { type Db, images, imageUses, inserter, param, prepared, type Solution } from "@stepmark/db";
import { and, eq } from "drizzle-orm";
import { type ImageFile, storedHashOf } from "./image-file.ts";

const idByHash = prepared((db) =>
  db
    .select({ id: images.id })
    .from(images)
    .where(eq(images.hash, param("hash")))
    .prepare(),
);
const fileByHash = prepared((db) =>
  db
    .select()
    .from(images)
    .where(eq(images.hash, param("hash")))
    .prepare(),
);
const useBy = (owner: "problemId" | "solutionId") =>
  prepared((db) =>
    db
      .select({ id: imageUses.id })
      .from(imageUses)
      .where(and(eq(imageUses[owner], param(owner)), eq(imageUses.imageId, param("imageId"))))
      .prepare(),
  );
const useByProblem = useBy("problemId");
const useBySolution = useBy("solutionId");
const insertImage = inserter(images);
const insertUse = inserter(imageUses);

type Owner = { projectId: number } & (
  | { problemId: number }
  | { solutionId: number; importId: number | null }
);

/** Stores those of `used` that are in `files`, for as long as their owner is stored. Call it in a transaction. */
export function storeImages(
  db: Db,
  owner: Owner,
  used: Image[],
  files: ReadonlyMap<string, ImageFile>,
): void {
  const findUse = "problemId" in owner ? useByProblem : useBySolution;
  for (const image of used) {
    const file = files.get(storedHashOf(image) ?? "");
    if (!file) continue;
    const imageId = idByHash(db).get({ hash: file.hash })?.id ?? insertImage(db, file);
    if (!findUse(db).get({ ...owner, imageId }))
      insertUse(db, { importId: null, problemId: null, solutionId: null, ...owner, imageId });
  }
}

export function loadImage(db: Db, hash: string): ImageFile | undefined {
  return fileByHash(db).get({ hash });
}

/** Finds a picture only if it is this solution's, or its problem's. */
export function findImageOf(db: Db, { id, problemId }: Solution, hash: string): ImageFile | undefined {
  const imageId = idByHash(db).get({ hash })?.id ?? null;
  const use =
    useBySolution(db).get({ solutionId: id, imageId }) ?? useByProblem(db).get({ problemId, imageId });
  return use && loadImage(db, hash);
}
