import { posix, win32 } from "node:path";
import { allImages, hasImages, type Image, mapImages, plural, type SolutionRecord } from "@stepmark/core";
import { describeBytes, LIMITS, withoutPlaceholders } from "@stepmark/formats";
import {
  hashOfBytes,
  type ImageFile,
  isInline,
  REFUSED,
  type Refusal,
  readInline,
  STORED,
  toImageFile,
} from "../store/images/image-file.ts";

/** Reads a file of the import, by a path from its top that has forward slashes and no "..". */
export type FindFile = (path: string) => Promise<Buffer | "missing" | "outside" | "too-large">;

/** A record whose pictures are named by their hashes. */
export interface LoadedRecord extends SolutionRecord {
  imageFiles?: ReadonlyMap<string, ImageFile>;
  /** Its text with a placeholder for each picture, as releases that stored no pictures have it. */
  withPlaceholders?: Pick<SolutionRecord, "problem" | "steps">;
}

type Absence = Refusal | "missing" | "outside" | "remote" | "too-many";

const ABSENCES: Record<Absence, string> = {
  missing: "no such file was among those imported. Import the folder, or a zip, that holds the pictures too",
  outside: "the path is absolute, or leads out of what was imported",
  remote: "Stepmark never fetches an address. Annotators see it as text",
  "not-a-picture": "only PNG, JPEG, GIF and WebP are taken, and the bytes are none of these",
  "too-large": `a picture may have ${describeBytes(LIMITS.imageBytes)} and ${LIMITS.imagePixels / 1e6} million pixels at most`,
  "too-many": `one record's pictures may take ${describeBytes(LIMITS.recordImageBytes)} at most`,
};
const LONGEST_ADDRESS = 2000;

/** Reads and checks the pictures of an import's records, and counts those that cannot be shown. */
export class ImageLoader {
  private readonly absent = new Map<Absence, { count: number; first: string }>();
  private readonly findFile: FindFile | undefined;

  /** Without `findFile`, only inline pictures are found. */
  constructor(findFile?: FindFile) {
    this.findFile = findFile;
  }

  /** `folder` is where the record's file lies within the import. Its paths start there, or else at the top. */
  async load(record: SolutionRecord, place: string, folder = "."): Promise<LoadedRecord> {
    if (!hasImages(record)) return record;
    const imageFiles = new Map<string, ImageFile>();
    const loaded = new Map<Image, Image>();
    let room = LIMITS.recordImageBytes;
    for (const image of new Set(allImages(record))) {
      let file = await this.read(image, folder);
      if (typeof file !== "string" && !imageFiles.has(file.hash)) {
        room -= file.bytes.length;
        if (room < 0) file = "too-many";
        else imageFiles.set(file.hash, file);
      }
      loaded.set(
        image,
        typeof file === "string" ? this.leaveOut(image, file, place) : { url: STORED + file.hash },
      );
    }
    const named = mapImages(record, ({ text, images }) => ({
      text: withoutPlaceholders(text),
      images: images.map((image) => loaded.get(image) ?? image),
    }));
    const withPlaceholders = { problem: record.problem, steps: record.steps };
    return { ...named, problem: named.problem || PICTURE_ALONE, imageFiles, withPlaceholders };
  }

  /** A sentence for each reason why pictures were left out. */
  describe(): string[] {
    return Array.from(
      this.absent,
      ([why, { count, first }]) =>
        `${plural(count, "picture")} ${count === 1 ? "is not shown, at" : "are not shown, the first at"} ${first}: ${ABSENCES[why]}.`,
    );
  }

  private async read(image: Image, folder: string): Promise<ImageFile | Absence> {
    if (isInline(image)) return readInline(image);
    if (image.url.startsWith(REFUSED)) return "not-a-picture";
    if (/^(?:[a-z][a-z\d+.-]+:)?\/\//i.test(image.url))
      return /^file:/i.test(image.url) ? "outside" : "remote";
    const given = image.url.replaceAll("\\", "/");
    if (win32.isAbsolute(given)) return "outside";
    const paths = [...new Set([posix.join(folder, given), posix.normalize(given)])];
    const within = paths.filter((path) => !path.startsWith("../"));
    for (const path of within) {
      const found = (await this.findFile?.(path)) ?? "missing";
      if (found !== "missing") return typeof found === "string" ? found : toImageFile(found);
    }
    return within.length > 0 ? "missing" : "outside";
  }

  /** What is stored in a picture's place still tells it from another. */
  private leaveOut(image: Image, why: Absence, place: string): Image {
    const { url } = image;
    const isText = !isInline(image) && url.length <= LONGEST_ADDRESS && !url.startsWith(STORED);
    const { count = 0, first = isText && !url.startsWith(REFUSED) ? `${place} (${url})` : place } =
      this.absent.get(why) ?? {};
    this.absent.set(why, { count: count + 1, first });
    return { url: isText ? url : REFUSED + hashOfBytes(url) };
  }
}

/** The text of a problem that is only a picture. */
export const PICTURE_ALONE = "(See the picture.)";
