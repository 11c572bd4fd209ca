// Replays real crowds, whose answers and truth are in `NAME-labels.csv` and `NAME-truth.csv`. Class c is first error c - 1.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Settings, seededRandom, shuffled } from "@stepmark/core";
import { tally } from "../../consensus/tally.ts";
import { fitWeights } from "../fit-weights.ts";
import { leadingVerdict, type Question, UNMEASURED, type Weights } from "../verdict-chances.ts";

export const CROWDS = ["rte", "web", "dog", "sp", "ms"];

type Answer = Question["answers"][number];
type Item = { steps: number; truth: number; answers: Answer[] };
type Rule = Pick<Settings, "consensus" | "overlap" | "maxOverlap" | "confidence">;

export function readCrowd(folder: string, name: string): Item[] {
  const rows = (part: string) =>
    readFileSync(join(folder, `${name}-${part}.csv`), "utf8")
      .trim()
      .split("\n")
      .slice(1)
      .map((line) => line.split(",").map(Number) as [number, number, number]);
  const answers = new Map<number, Map<number, Answer>>();
  let steps = 0;
  for (const [item, worker, label] of rows("labels")) {
    answers.set(
      item,
      (answers.get(item) ?? new Map()).set(worker, { labeler: `${worker}`, firstError: label - 1 }),
    );
    steps = Math.max(steps, label);
  }
  return rows("truth")
    .filter(([item]) => answers.has(item))
    .map(([item, truth]) => ({ steps, truth: truth - 1, answers: [...(answers.get(item)?.values() ?? [])] }));
}

/** The chance that a majority is wrong, with a tie broken at random. */
function majorityError({ answers, truth }: Item): number {
  const counts = tally(answers.map(({ firstError }) => firstError));
  const leaders = counts.filter(({ count }) => count === counts[0]?.count);
  return leaders.some(({ value }) => value === truth) ? 1 - 1 / leaders.length : 1;
}

const weightsFrom = (items: Item[]): Weights => {
  const { crowd, labelers } = fitWeights(items);
  return { crowd, of: (labeler) => labelers.get(labeler) };
};

/** How often weights are refitted while a crowd is replayed. */
const REFITS = 10;

/**
 * Labels the items in random order under some settings, with no gold and no reviewer: what would go to review keeps
 * its leading verdict. Under `weighted`, each item is judged by the weights known at the time, and at each refit the
 * earlier ones are judged again. Gives the share of wrong verdicts, the annotations an item, and the share for review.
 */
export function replayCrowd(
  crowd: Item[],
  { consensus, overlap, maxOverlap, confidence }: Rule,
  seed: number,
) {
  const random = seededRandom(seed);
  const items = shuffled(crowd, random).map(({ answers, ...item }) => {
    const waiting = shuffled(answers, random);
    return { ...item, answers: waiting.splice(0, overlap), waiting };
  });
  let weights: Weights = { crowd: UNMEASURED, of: () => undefined };
  const isSettled = (item: Item) => {
    if (consensus === "weighted") return (leadingVerdict(item, weights)?.confidence ?? -1) >= confidence;
    return (
      (tally(item.answers.map(({ firstError }) => firstError))[0]?.count ?? 0) / item.answers.length >= 0.66
    );
  };
  const rounds = consensus === "weighted" && confidence > 0 ? REFITS : 1;
  for (let round = 1; round <= rounds; round++) {
    const begun = items.slice(0, Math.ceil((items.length * round) / rounds));
    for (const item of begun) {
      while (item.answers.length < maxOverlap && item.waiting.length > 0 && !isSettled(item))
        item.answers.push(...item.waiting.splice(0, 1));
    }
    if (consensus === "weighted") weights = weightsFrom(begun);
  }
  const errorOf = (item: Item) => {
    const leader = consensus === "weighted" && leadingVerdict(item, weights);
    return leader ? Number(leader.firstError !== item.truth) : majorityError(item);
  };
  const mean = (of: (item: Item) => number) => items.reduce((sum, item) => sum + of(item), 0) / items.length;
  return {
    wrong: mean(errorOf),
    annotations: mean(({ answers }) => answers.length),
    review: mean((item) => Number(!isSettled(item))),
  };
}
