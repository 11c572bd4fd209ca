import { formatNumber, formatPercent, hasImages, median, stepText, type Task, wilson } from "@stepmark/core";

const TRAITS: Record<string, (task: Task) => boolean> = {
  "has an expected answer": (task) => task.expectedAnswer !== null,
  "offers alternatives": (task) => task.steps.some((step) => step.alternatives),
  "is an agent trace": (task) => task.steps.some((step) => step.role),
  "shows thinking": (task) => task.steps.some((step) => step.isThinking || step.thinking),
  "has pictures": hasImages,
  "has a final patch": (task) => task.patch !== undefined,
  "defines its tools": (task) => task.tools !== undefined,
  'ends in an "Answer" line': (task) => task.steps.at(-1)?.text.includes("# Answer") ?? false,
  "boxes its answer": (task) => task.steps.at(-1)?.text.includes("\\boxed") ?? false,
  "uses bold text": (task) => task.steps.some((step) => step.text.includes("**")),
};

const SIZES: Record<string, (task: Task) => number> = {
  steps: (task) => task.steps.length,
  "characters a step": (task) => task.steps.map(stepText).join("").length / Math.max(1, task.steps.length),
};

/** Describes the ways in which an annotator could tell hidden gold from real work. */
export function findGoldGiveaways(gold: readonly Task[], work: readonly Task[]): string[] {
  if (gold.length === 0 || work.length === 0) return [];
  const tells: string[] = [];
  for (const [trait, has] of Object.entries(TRAITS)) {
    const [inGold, inWork] = [gold.filter(has).length, work.filter(has).length];
    const [goldShare, workShare] = [inGold / gold.length, inWork / work.length];
    const [a, b] = [wilson(inGold, gold.length), wilson(inWork, work.length)];
    const gap = Math.abs(goldShare - workShare);
    // All against none gives gold away however few there are; a smaller gap must be more than chance.
    if (gap === 1 || (gap >= 0.25 && (a.high < b.low || b.high < a.low))) {
      tells.push(
        `${formatPercent(goldShare)} of the gold ${trait}, against ${formatPercent(workShare)} of the real work.`,
      );
    }
  }
  for (const [unit, size] of Object.entries(SIZES)) {
    const [inGold, inWork] = [median(gold.map(size)), median(work.map(size))];
    if (gold.length >= 5 && Math.max(inGold, inWork) >= 2 * Math.min(inGold, inWork)) {
      const [a, b] = [inGold, inWork].map((value) => formatNumber(Math.round(value)));
      tells.push(`Gold typically has ${a} ${unit}, and real work ${b}.`);
    }
  }
  return tells;
}
