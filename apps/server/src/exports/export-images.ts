import {
  allImages,
  type ExportOptions,
  imagesOfProblem,
  mapImages,
  plural,
  type SolutionRecord,
} from "@stepmark/core";
import type { Db } from "@stepmark/db";
import { describeBytes, LIMITS, type RecordWriter, WRITERS } from "@stepmark/formats";
import { storedHashOf, toInline } from "../store/images/image-file.ts";
import { loadImage } from "../store/images/stored-images.ts";

/** Adds records to a writer with their pictures inline, and counts the pictures that the file has no place for. */
export function exportImages(
  db: Db,
  { format, parquet, dataset }: ExportOptions,
): { add: (writer: RecordWriter, record: SolutionRecord) => boolean; warnings: () => string[] } {
  const { keepsImages } = WRITERS[format];
  const keepsBytes = keepsImages || parquet || dataset;
  const leftOut = { images: 0, records: 0 };
  let tooLong = 0;
  return {
    add(writer, record) {
      const urls = [...new Set(allImages(record).map(({ url }) => url))];
      if (urls.length === 0) return writer.add(record) > 0;
      const length = writer.add(keepsBytes ? withInlineImages(db, record) : record);
      if (length > LIMITS.recordCharacters) tooLong++;
      // An image column holds bytes, and no picture that is only an address.
      const lost = keepsImages ? [] : urls.filter((url) => !(keepsBytes && storedHashOf({ url })));
      if (length > 0 && lost.length > 0) {
        leftOut.images += lost.length;
        leftOut.records++;
      }
      return length > 0;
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
