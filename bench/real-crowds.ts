/**
 * Replays five real crowds under each rule of consensus, and draws docs/images/real-crowds.svg.
 * Usage: npx tsx bench/real-crowds.ts FOLDER, which holds NAME-labels.csv and NAME-truth.csv for each crowd.
 */
import { writeFileSync } from "node:fs";
import { LEVELS_OF_CARE, type LevelOfCare } from "../packages/core/src/levels-of-care.ts";
import { CROWDS, readCrowd, replayCrowd } from "../packages/quality/src/weights/testing/replay-crowd.ts";

type Rule = LevelOfCare["settings"];
type Result = { wrong: number; annotations: number; review: number };

const SEEDS = [1, 2, 3];
const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Give the folder that holds the crowds.");
const crowds = CROWDS.map((name) => readCrowd(folder, name));

const mean = (values: number[]): number => values.reduce((sum, each) => sum + each, 0) / values.length;
const meanOf = (results: Result[]): Result => ({
  wrong: mean(results.map(({ wrong }) => wrong)),
  annotations: mean(results.map(({ annotations }) => annotations)),
  review: mean(results.map(({ review }) => review)),
});
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;

const measured = new Map<string, Result[]>();
/** A result for each crowd. */
function measure(rule: Rule): Result[] {
  const key = [rule.consensus, rule.overlap, rule.maxOverlap, rule.confidence].join();
  const results =
    measured.get(key) ?? crowds.map((crowd) => meanOf(SEEDS.map((seed) => replayCrowd(crowd, rule, seed))));
  measured.set(key, results);
  return results;
}

const rule = (consensus: Rule["consensus"], overlap: number, maxOverlap = overlap, confidence = 0): Rule => ({
  consensus,
  overlap,
  maxOverlap,
  confidence,
});

function compare(title: string, ours: Rule, theirs: Rule, target: number): void {
  const [a, b] = [measure(ours), measure(theirs)];
  const ratio = (key: keyof Result): number =>
    Math.exp(mean(a.map((each, index) => Math.log(each[key] / (b[index]?.[key] ?? 1)))));
  console.log(
    `${title}: ${ratio("wrong").toFixed(2)} times the errors (target ${target}), for ${ratio("annotations").toFixed(2)} times the annotations`,
  );
  console.table(
    CROWDS.map((crowd, index) => ({
      crowd,
      ...Object.fromEntries(
        Object.entries({ majority: b, weighted: a }).map(([name, all]) => [
          name,
          `${percent(all[index]?.wrong ?? 0)} at ${all[index]?.annotations.toFixed(2)}`,
        ]),
      ),
    })),
  );
  if (ratio("wrong") > target) process.exitCode = 1;
}

compare("Weighted against majority, at three votes", rule("weighted", 3), rule("majority", 3), 0.85);
compare(
  "Confidence 0.83 against two votes and a tie-break",
  rule("weighted", 1, 5, 0.83),
  rule("majority", 2, 3),
  0.75,
);

console.table(
  LEVELS_OF_CARE.map((level) => {
    const { wrong, annotations, review } = meanOf(measure(level.settings));
    const asStated =
      Math.abs(wrong - level.wrong) < 0.005 && Math.abs(annotations - level.annotations) < 0.05;
    if (!asStated) process.exitCode = 1;
    return {
      level: level.name,
      annotations: annotations.toFixed(2),
      wrong: percent(wrong),
      "for review": percent(review),
      "as Settings states": asStated,
    };
  }),
);

const LINES = [
  {
    name: "Majority",
    colour: "#b54708",
    dashes: "6 4",
    rules: [rule("majority", 1), rule("majority", 2, 3), rule("majority", 4), rule("majority", 5)],
  },
  {
    name: "Weighted",
    colour: "#6941c6",
    dashes: "2 3",
    rules: [1, 2, 3, 4, 5].map((votes) => rule("weighted", votes)),
  },
  {
    name: "Weighted, with confidence",
    colour: "#067647",
    dashes: "none",
    rules: [rule("weighted", 1), ...LEVELS_OF_CARE.slice(1).map(({ settings }) => settings)],
  },
];
const x = (annotations: number): number => 60 + (annotations - 1) * 140;
const y = (wrong: number): number => 320 - wrong * 700;
const grid = [0, 0.1, 0.2, 0.3].map(
  (wrong) =>
    `<path d="M60 ${y(wrong)}h560" stroke="#e4e7ec"/><text x="52" y="${y(wrong) + 4}" text-anchor="end">${Math.round(wrong * 100)}%</text>`,
);
const ticks = [1, 2, 3, 4, 5].map(
  (count) => `<text x="${x(count)}" y="340" text-anchor="middle">${count}</text>`,
);
const lines = LINES.map(({ name, colour, dashes, rules }, index) => {
  const points = rules
    .map((each) => meanOf(measure(each)))
    .map(({ annotations, wrong }) => [x(annotations).toFixed(1), y(wrong).toFixed(1)]);
  const stroke = `fill="none" stroke="${colour}" stroke-width="2" stroke-dasharray="${dashes}"`;
  return [
    `<polyline points="${points.join(" ")}" ${stroke}/>`,
    ...points.map(([cx, cy]) => `<circle cx="${cx}" cy="${cy}" r="3.5" fill="${colour}"/>`),
    `<path d="M400 ${62 + 20 * index}h32" ${stroke}/><text x="440" y="${66 + 20 * index}">${name}</text>`,
  ].join("\n");
});
const TITLE = "Wrong verdicts against annotations, as a mean of five real crowds";
writeFileSync(
  new URL("../docs/images/real-crowds.svg", import.meta.url),
  `<svg xmlns="http://www.w3.org/2000/svg" width="650" height="380" viewBox="0 0 650 380" role="img" font-family="system-ui, sans-serif" font-size="13" fill="#1d2939">
<title>${TITLE}</title>
<rect width="650" height="380" rx="8" fill="#fff"/>
<text x="20" y="30" font-size="16" font-weight="600">${TITLE}</text>
<text x="340" y="364" text-anchor="middle">Annotations a solution</text>
${[...grid, ...ticks, ...lines].join("\n")}
</svg>
`,
);
