import { wilson } from "@stepmark/core";

/**
 * About 1,000 words a minute. Adults read plain prose at about 240: Brysbaert
 * (2019), "How many words do we read per minute?", Journal of Memory and Language 109.
 */
const FASTEST_CHARACTERS_PER_SECOND = 100;

/** Taking in even the shortest solution and pressing its keys takes this long. */
const SHORTEST_MS = 2000;

/** A problem met before is quick and some are too hard, so up to one in five of either is let pass. */
const TOLERATED_SHARE = 0.2;

/** A few hard or familiar problems at the start say nothing about a person. */
const FEWEST_ANNOTATIONS = 10;

/** `charactersRead` covers the problem and the steps as far as the last one rated. */
export function isImplausiblyFast(activeMs: number, charactersRead: number): boolean {
  return activeMs < Math.max(SHORTEST_MS, (1000 * charactersRead) / FASTEST_CHARACTERS_PER_SECOND);
}

/**
 * Habits worth an admin's look. They pause nobody. `giveUps` is a part of `annotations`, and `tooFast` a
 * part of `timed`, the annotations whose active time is known.
 */
export function conductFlags(counts: {
  annotations: number;
  giveUps: number;
  timed: number;
  tooFast: number;
}): ("fast" | "gives-up")[] {
  const flags: ("fast" | "gives-up")[] = [];
  if (isHabit(counts.tooFast, counts.timed)) flags.push("fast");
  if (isHabit(counts.giveUps, counts.annotations)) flags.push("gives-up");
  return flags;
}

function isHabit(times: number, chances: number): boolean {
  return chances >= FEWEST_ANNOTATIONS && wilson(times, chances).low > TOLERATED_SHARE;
}
