import { allImages, imagesOfProblem, mapImages, plural, type SolutionRecord } from "@stepmark/core";
import type { Db } from "@stepmark/db";
import { describeBytes, type FileWriter, LIMITS } from "@stepmark/formats";
import { storedHashOf, toInline } from "../store/images/image-file.ts";
import { loadImage } from "../store/images/stored-images.ts";

/** Writes records with their pictures inline, or counts the pictures where the format has no place for them. */
export function exportImages(
  db: Db,
  writer: FileWriter,
  keepsImages = false,
): { write: FileWriter["write"]; warnings: () => string[] } {
  const leftOut = { images: 0, records: 0 };
  let tooLong = 0;
  return {
    write(record) {
      const count = new Set(allImages(record).map(({ url }) => url)).size;
      if (count === 0) return writer.write(record);
      const text = writer.write(keepsImages ? withInlineImages(db, record) : record);
      if (text.length > LIMITS.recordCharacters) tooLong++;
      if (text && !keepsImages) {
        leftOut.images += count;
        leftOut.records++;
      }
      return text;
    },
    warnings: () =>
      [
        leftOut.images > 0 &&
          `Left out ${plural(leftOut.images, "picture")} in ${plural(leftOut.records, "record")}, which this format has no place for. The Stepmark format keeps them.`,
        tooLong > 0 &&
          `With their pictures, ${plural(tooLong, "record is", "records are")} over ${describeBytes(LIMITS.recordCharacters)}, which is more than an import reads. To move those, use a backup.`,
      ].filter((warning) => typeof warning === "string"),
  };
}

function withInlineImages(db: Db, record: SolutionRecord): SolutionRecord {
  const inline = mapImages(record, ({ text, images }) => ({
    text,
    images: images.map((image) => {
      const file = loadImage(db, storedHashOf(image) ?? "");
      return file ? toInline(file) : image;
    }),
  }));
  // A trace's problem repeats one of its steps, whose pictures need not be written twice.
  const [own, implied] = [record.images, undefined].map((images) =>
    JSON.stringify(imagesOfProblem({ ...record, images })),
  );
  return own === implied ? { ...inline, images: undefined } : inline;
}
