import { prm800k } from "./prm800k.ts";
import { processBench } from "./processbench.ts";
import type { Reader } from "./reader.ts";
import { stepmark } from "./stepmark.ts";

/** A record belongs to the first reader that it matches, so the particular come before the general. */
export const READERS: readonly Reader[] = [prm800k, processBench, stepmark];

export const READ_FORMATS: readonly { name: string; title: string }[] = READERS.map(({ name, title }) => ({
  name,
  title,
}));
