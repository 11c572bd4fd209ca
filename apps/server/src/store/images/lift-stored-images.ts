import { type Image, imagesOfStep, mapImages } from "@stepmark/core";
import { type Db, solutionSteps, solutions, unliftedImages, writeInBatches } from "@stepmark/db";
import { liftImages } from "@stepmark/formats";
import { eq } from "drizzle-orm";
import { hashOfBytes, type ImageFile, isInline, REFUSED, readInline, STORED } from "./image-file.ts";
import { storeImages } from "./stored-images.ts";

/**
 * Finishes an upgrade: stores the pictures that an earlier release kept among a trace's unknown keys. The trace's
 * text and hash stay as they are. If it is stopped, the next call carries on.
 */
export async function liftStoredImages(db: Db): Promise<void> {
  const next = () => db.select().from(unliftedImages).limit(1).get()?.solutionId;
  if (next() === undefined) return;
  await writeInBatches(db, () => {
    const id = next();
    if (id !== undefined) liftImagesOf(db, id);
    return id !== undefined;
  });
}

function liftImagesOf(db: Db, solutionId: number): void {
  db.delete(unliftedImages).where(eq(unliftedImages.solutionId, solutionId)).run();
  const stored = db
    .select({ projectId: solutions.projectId, importId: solutions.importId, steps: solutionSteps.steps })
    .from(solutions)
    .innerJoin(solutionSteps, eq(solutionSteps.solutionId, solutions.id))
    .where(eq(solutions.id, solutionId))
    .get();
  if (!stored) return;
  const files = new Map<string, ImageFile>();
  const take = (image: Image): Image => {
    if (!isInline(image)) return { url: image.url.startsWith(STORED) ? `./${image.url}` : image.url };
    const file = readInline(image);
    if (typeof file === "string") return { url: REFUSED + hashOfBytes(image.url) };
    files.set(file.hash, file);
    return { url: STORED + file.hash };
  };
  const steps = stored.steps.map((before) => {
    const alone = { problem: "", images: [], steps: [liftImages(before)] };
    const [step = before] = mapImages(alone, ({ text, images }) => ({
      text,
      images: images.map(take),
    })).steps;
    // The bytes of a picture that is refused stay where they were.
    return imagesOfStep(step).some(({ url }) => url.startsWith(REFUSED))
      ? { ...step, extra: before.extra }
      : step;
  });
  db.update(solutionSteps).set({ steps }).where(eq(solutionSteps.solutionId, solutionId)).run();
  const { projectId, importId } = stored;
  storeImages(db, { projectId, importId, solutionId }, steps.flatMap(imagesOfStep), files);
}
