import type { Image } from "@stepmark/core";

/** A picture's address starts from the server's base, which may be under a path. */
export function imageSource({ url }: Image): string {
  return url.replace(/^\//, "");
}
