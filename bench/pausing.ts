/** Prints how the pausing rules treat simulated annotators, and draws docs/images/pausing.svg. */
import { writeFileSync } from "node:fs";
import {
  cusumRule,
  simulateGold,
  windowRule,
} from "../packages/quality/src/pausing/testing/simulate-gold.ts";
import { simulateHolding } from "../packages/quality/src/pausing/testing/simulate-holding.ts";
import {
  AT_RANDOM,
  crowdWith,
  simulatePeers,
} from "../packages/quality/src/pausing/testing/simulate-peers.ts";
import { shareBy, timeBy } from "../packages/quality/src/pausing/testing/stopping-times.ts";

const PEOPLE = 50_000;
const CAREER = { solutions: 1000, people: 1000 };
const COLOURS = new Map([
  [0.2, "#b42318"],
  [0.5, "#b54708"],
  [0.65, "#6941c6"],
  [0.75, "#175cd3"],
  [0.85, "#067647"],
]);
const PLOT = { top: 76, width: 320, height: 220 };

type Curve = { accuracy: number; colour: string; times: number[] };

const percent = (share: number): string => `${Number((100 * share).toFixed(2))}%`;
const finite = (time: number): number | string => (Number.isFinite(time) ? time : "-");

function goldFigures(accuracy: number): Record<string, number | string> {
  const paused = simulateGold(cusumRule(0.75), accuracy, PEOPLE);
  return {
    accuracy: percent(accuracy),
    warned: percent(shareBy(simulateGold(cusumRule(0.75, "warned"), accuracy, PEOPLE), 100)),
    paused: percent(shareBy(paused, 100)),
    "median golds": finite(timeBy(paused, 0.5)),
    "paused by last-20 rule": percent(shareBy(simulateGold(windowRule, accuracy, PEOPLE), 100)),
  };
}

function holdingFigures(goodTasks: number): Record<string, number | string> {
  const runs = simulateHolding(goodTasks, PEOPLE);
  const mean = (of: (run: (typeof runs)[number]) => number): number =>
    runs.reduce((sum, run) => sum + of(run), 0) / PEOPLE;
  return {
    "good tasks": goodTasks,
    "no careless work counts": percent(mean(({ careless }) => Number(careless === 0))),
    "careless tasks that count": mean(({ careless }) => careless).toFixed(1),
    "good tasks that count": mean(({ good }) => good).toFixed(0),
  };
}

function peerFigures(
  accuracy: number,
  randomPeers: number,
  overlap: number,
): Record<string, number | string> {
  const times = simulatePeers({ accuracy, peers: crowdWith(randomPeers), overlap, ...CAREER });
  return {
    accuracy: accuracy === AT_RANDOM ? "random" : percent(accuracy),
    "random peers": randomPeers,
    overlap,
    paused: percent(shareBy(times, CAREER.solutions)),
    "median solutions": finite(timeBy(times, 0.5)),
    "95% within": finite(timeBy(times, 0.95)),
  };
}

function panel(left: number, title: string, curves: Curve[]): string {
  const x = (golds: number): number => left + (PLOT.width * golds) / 100;
  const y = (share: number): number => PLOT.top + PLOT.height * (1 - share);
  const ticks = [0, 25, 50, 75, 100].flatMap((tick) => [
    `<path d="M${left} ${y(tick / 100)}h${PLOT.width}" stroke="#e4e7ec"/>`,
    `<text x="${left - 8}" y="${y(tick / 100) + 4}" text-anchor="end">${tick}%</text>`,
    `<text x="${x(tick)}" y="${y(0) + 20}" text-anchor="middle">${tick}</text>`,
  ]);
  const lines = curves.map(({ accuracy, colour, times }) => {
    const points = Array.from(
      { length: 101 },
      (_, n) => `${x(n).toFixed(1)},${y(shareBy(times, n)).toFixed(1)}`,
    );
    return `<polyline points="${points.join(" ")}" ${strokeOf(accuracy, colour)}/>`;
  });
  return [
    `<text x="${left}" y="${PLOT.top - 14}" font-weight="600">${title}</text>`,
    `<text x="${x(50)}" y="${y(0) + 40}" text-anchor="middle">Golds answered</text>`,
    ...ticks,
    ...lines,
  ].join("\n");
}

/** Those who deserve to stay are drawn solid and the rest dashed, so that colour is not the only cue. */
function strokeOf(accuracy: number, colour: string): string {
  const dashes = accuracy < 0.75 ? ` stroke-dasharray="${Math.round(accuracy ** 2 * 24) + 1} 3"` : "";
  return `fill="none" stroke="${colour}" stroke-width="${accuracy > 0.75 ? 3 : 2}"${dashes}`;
}

/** It has its own background, since an image cannot tell whether the page around it is light or dark. */
function chart(): string {
  const curves = (rule: typeof windowRule): Curve[] =>
    [...COLOURS].map(([accuracy, colour]) => ({
      accuracy,
      colour,
      times: simulateGold(rule, accuracy, PEOPLE),
    }));
  const legend = [...COLOURS].flatMap(([accuracy, colour], index) => [
    `<path d="M${190 + 100 * index} 366h32" ${strokeOf(accuracy, colour)}/>`,
    `<text x="${228 + 100 * index}" y="370">${percent(accuracy)}</text>`,
  ]);
  const title = "Share of simulated annotators paused, at a pass mark of 75%";
  return [
    '<svg xmlns="http://www.w3.org/2000/svg" width="800" height="392" viewBox="0 0 800 392" role="img"',
    '  font-family="system-ui, sans-serif" font-size="13" fill="#1d2939">',
    `<title>${title}</title>`,
    '<rect width="800" height="392" rx="8" fill="#fff"/>',
    `<text x="20" y="30" font-size="16" font-weight="600">${title}</text>`,
    panel(60, "Stepmark's sequential test", curves(cusumRule(0.75))),
    panel(454, "Under 75% of the last 20", curves(windowRule)),
    '<text x="176" y="370" text-anchor="end">Accuracy</text>',
    ...legend,
    "</svg>\n",
  ].join("\n");
}

console.log(`Gold: ${PEOPLE} people a row, 100 golds each, at a pass mark of 75%`);
console.table([...COLOURS.keys(), 0.9].map(goldFigures));
writeFileSync(new URL("../docs/images/pausing.svg", import.meta.url), chart());

console.log(`Held work: ${PEOPLE} people a row, at 90% for their good tasks and at 45% from then on`);
console.table([0, 300].map(holdingFigures));

console.log(
  `Peers: ${CAREER.people} people a row, ${CAREER.solutions} shared solutions each, in a crowd of ten`,
);
console.table(
  [AT_RANDOM, 0.75, 0.9].flatMap((accuracy) =>
    [1, 2].flatMap((randomPeers) => [2, 3].map((overlap) => peerFigures(accuracy, randomPeers, overlap))),
  ),
);
