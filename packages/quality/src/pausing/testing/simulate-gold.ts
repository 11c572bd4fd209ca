import { seededRandom } from "@stepmark/core";
import { cusumLevel, nextCusum } from "../cusum.ts";

/** Starts watching one person, and then says after each gold whether the rule has fired. */
type GoldRule = () => (agreed: boolean) => boolean;

export function cusumRule(passMark: number, level: "warned" | "over" = "over"): GoldRule {
  return () => {
    let score = 0;
    return (agreed) => {
      score = nextCusum(score, agreed, passMark);
      return cusumLevel(score) === level;
    };
  };
}

/** "Under 75% of the last 20", the obvious rule, for comparison. It waits for 20, which is its kindest form. */
export const windowRule: GoldRule = () => {
  const recent: boolean[] = [];
  return (agreed) => {
    if (recent.push(agreed) > 20) recent.shift();
    return recent.length === 20 && recent.filter(Boolean).length < 15;
  };
};

/** For each simulated person, the golds answered when the rule fired, or Infinity if not within 100. */
export function simulateGold(rule: GoldRule, accuracy: number, people: number): number[] {
  const random = seededRandom(`gold ${accuracy}`);
  return Array.from({ length: people }, () => {
    const fires = rule();
    for (let golds = 1; golds <= 100; golds++) if (fires(random() < accuracy)) return golds;
    return Number.POSITIVE_INFINITY;
  });
}
