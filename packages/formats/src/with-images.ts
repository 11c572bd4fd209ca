/** A column of pictures goes with the problem, whatever the format. */
import type { Image, Json, JsonObject } from "@stepmark/core";
import { isObject } from "./json/parse-json.ts";
import { chosenColumn } from "./readers/column-mapping.ts";
import { asList, asObject, FieldError, omit } from "./readers/fields.ts";
import { mapRecords, type ReaderContext, type ReadRow } from "./readers/reader.ts";
import { inlineImage } from "./traces/image-block.ts";

/** Such as `image`, `decoded_image`, `image_path`, and MMMU's `image_1` to `image_7`. */
const COLUMN =
  /^\s*(?:decoded[_ ])?(?:image|img|picture|figure|screenshot)s?(?:[_ ]?(?:path|file|url|base64)s?|[_ ]?\d+)?\s*$/i;
const FILE_NAME = /\.(?:png|jpe?g|gif|webp|svg|bmp|tiff?|avif)(?:$|\?)|^https?:\/\//i;
/** How PNG, JPEG, GIF and WebP start in base64. */
const BASE64 = /^(?:iVBORw0KGgo|\/9j\/|R0lGOD|UklGR)[^.]{20}/;

/** The mapped column, else the first that has held pictures so far. */
export function findImageColumn(context: ReaderContext): string | undefined {
  if (context.options.fields?.images !== undefined) return chosenColumn(context, "images");
  return context.firstRows.flatMap(imageColumns)[0];
}

/** Wraps a reader. Unless a column is `chosen`, each record's own are found by their names and values. */
export function withImages(read: ReadRow, chosen: string | undefined): ReadRow {
  return (row) => {
    const columns = chosen ? [chosen] : imageColumns(row.value);
    if (columns.length === 0) return read(row);
    const images = columns.flatMap((column) => {
      const found = imagesIn(row.value[column] ?? null, true);
      if (!found) throw new FieldError(column, "must be a picture, a path or an address, or a list of them");
      return found;
    });
    return mapRecords(read({ place: row.place, value: omit(row.value, columns) }), (record) =>
      images.length > 0 ? { ...record, images } : record,
    );
  };
}

function imageColumns(record: JsonObject): string[] {
  const found = Object.keys(record).filter(
    (key) => COLUMN.test(key) && imagesIn(record[key] ?? null, false)?.length,
  );
  // Hugging Face's sets often have the bytes in one column, and in another the name of a file that they do not ship.
  const inline = found.filter((key) => imagesIn(record[key] ?? null, false)?.[0]?.url.startsWith("data:"));
  return inline.length > 0 ? inline : found;
}

/** Undefined for a value that is no picture. An `image` may name a Docker image, so other text counts only if `anyText`. */
function imagesIn(value: Json, anyText: boolean): Image[] | undefined {
  const items = asList(value);
  if (items) {
    const all = items.map((item) => imagesIn(item, anyText));
    return all.includes(undefined) ? undefined : (all.flat() as Image[]);
  }
  const holder = isObject(value) ? value : asObject(value);
  if (typeof holder?.bytes === "string") return [inlineImage(holder.bytes)];
  if (holder) return imagesIn(holder.url ?? holder.path ?? holder.src ?? false, true);
  if (typeof value !== "string") return value === null ? [] : undefined;
  const url = value.trim();
  if (url.startsWith("data:") || BASE64.test(url)) return [inlineImage(url)];
  if (url === "") return [];
  return anyText || FILE_NAME.test(url) ? [{ url }] : undefined;
}
