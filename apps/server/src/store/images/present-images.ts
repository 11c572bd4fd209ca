import { type Image, mapImages, type Task } from "@stepmark/core";
import { withoutPlaceholders } from "@stepmark/formats";
import { REFUSED, storedHashOf } from "./image-file.ts";

/**
 * Gives each stored picture the address that `addressOf` has for it. Any other is named in the text, so that no
 * address from a file ever reaches a browser as a picture's.
 */
export function presentImages<T extends Task>(task: T, addressOf: (hash: string) => string | null): T {
  return mapImages(task, ({ text, images }) => {
    const shown: Image[] = [];
    const paragraphs = [withoutPlaceholders(text)];
    for (const image of images) {
      const hash = storedHashOf(image);
      const url = hash && addressOf(hash);
      if (url) shown.push({ url });
      else paragraphs.push(hash ? "[Picture not shown]" : describeAbsent(image));
    }
    return { text: paragraphs.filter(Boolean).join("\n\n"), images: shown };
  });
}

function describeAbsent({ url }: Image): string {
  return `[Picture not shown: ${url.startsWith(REFUSED) ? "it was too large, or of another type" : url}]`;
}
