import { hash } from "node:crypto";
import type { Image } from "@stepmark/core";
import { LIMITS } from "@stepmark/formats";
import { GIF } from "image-size/types/gif";
import { JPG } from "image-size/types/jpg";
import { PNG } from "image-size/types/png";
import { WEBP } from "image-size/types/webp";

export interface ImageFile {
  hash: string;
  mediaType: string;
  bytes: Buffer;
}

export type Refusal = "not-a-picture" | "too-large";

const TYPES = { "image/png": PNG, "image/jpeg": JPG, "image/gif": GIF, "image/webp": WEBP };

/** In a stored problem or step, a picture's `url` is one of these and a hash, or the path or address that a file gave. */
export const STORED = "stored:";
export const REFUSED = "refused:";

export function storedHashOf({ url }: Image): string | null {
  return url.startsWith(STORED) ? url.slice(STORED.length) : null;
}

export function hashOfBytes(bytes: Buffer | string): string {
  return hash("sha256", bytes).slice(0, 32);
}

/** Goes by the bytes alone, whatever a file's name or a media type says. */
export function toImageFile(bytes: Buffer): ImageFile | Refusal {
  if (bytes.length > LIMITS.imageBytes) return "too-large";
  try {
    const [mediaType, type] = Object.entries(TYPES).find(([, each]) => each.validate(bytes)) ?? [];
    if (!mediaType || !type) return "not-a-picture";
    // A few bytes can unpack to more pixels than an annotator's browser has memory for.
    const { width, height } = type.calculate(bytes);
    return width * height > LIMITS.imagePixels ? "too-large" : { hash: hashOfBytes(bytes), mediaType, bytes };
  } catch {
    return "not-a-picture";
  }
}

export function isInline({ url }: Image): boolean {
  return /^data:/i.test(url);
}

export function readInline({ url }: Image): ImageFile | Refusal {
  const start = /^data:[^,]{0,200};base64,/i.exec(url)?.[0].length;
  return start ? toImageFile(Buffer.from(url.slice(start), "base64")) : "not-a-picture";
}

export function toInline({ mediaType, bytes }: ImageFile): Image {
  return { url: `data:${mediaType};base64,${bytes.toString("base64")}` };
}
