import { seededRandom } from "@stepmark/core";
import { sentence } from "./make-file.ts";

/** No solution has these. They are too short for the index, or almost every solution has all their trigrams. */
const CHOSEN = [
  "so so so so so so so so so",
  "dive",
  "e dive",
  "divides",
  "the the the the the the",
  "ee",
  "@",
];
const COUNT = 40;

/** Adds phrases of up to 24 characters that are made of one solution's trigrams, and that a thousand solutions lack. */
function withDrawn(): string[] {
  const random = seededRandom("hard phrases");
  const pick = (among: string[]): string => among[Math.floor(random() * among.length)] ?? "";
  const text = (sentences: number): string =>
    Array.from({ length: sentences }, () => sentence(random, 18)).join("\n");
  const [one, thousand] = [text(12), text(12_000)];
  const trigrams = [...new Set([...one].map((_, at) => one.slice(at, at + 3)))].filter(
    (each) => /^\D{3}$/.test(each) && !each.includes("\n"),
  );
  const phrases = new Set(CHOSEN);
  while (phrases.size < COUNT) {
    let phrase = pick(trigrams);
    for (let more = 1 + Math.floor(random() ** 2 * 21); more > 0; more--)
      phrase += pick(trigrams.filter((each) => each.startsWith(phrase.slice(-2)))).slice(2);
    if (!thousand.includes(phrase.trim())) phrases.add(phrase.trim());
  }
  return [...phrases];
}

/** The phrases that the index cannot narrow. */
export const HARD_PHRASES: string[] = withDrawn();
