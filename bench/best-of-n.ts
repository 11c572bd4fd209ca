/**
 * Best-of-N at the size of PRM800K's scored test set: 500 problems of 1,860 samples, made up one problem at a
 * time. The time includes making the samples and reducing their step scores. Run: npx tsx bench/best-of-n.ts
 */
import { seededRandom } from "@stepmark/core";
import { evaluateBestOfN, prmLogScore, type SampledProblem, type ScoredSample } from "@stepmark/scoring";

const PROBLEMS = 500;
const SAMPLES = 1860;
const LIMITS = { seconds: 30, megabytes: 1000 };
const random = seededRandom("best-of-n");

/** A hard problem gets several hundred distinct answers, in several spellings. */
function makeSample(ease: number): ScoredSample {
  const isCorrect = random() < ease;
  const value = isCorrect ? 1 : 2 + Math.floor(300 * random() ** 3);
  const spellings = [`${value}`, `${value}`, `\\frac{${2 * value}}{2}`, `\\sqrt{${value ** 2}}`];
  const stepScores = Array.from(
    { length: 4 + Math.floor(random() * 16) },
    () => 1 - random() ** (isCorrect ? 9 : 6),
  );
  return {
    isCorrect,
    answer: spellings[Math.floor(random() * spellings.length)],
    prmLogScore: prmLogScore({ stepScores }),
    ormScore: random() ** (isCorrect ? 0.5 : 1),
  };
}

function* makeProblems(): Generator<SampledProblem> {
  for (let id = 0; id < PROBLEMS; id++) {
    const ease = random() ** 2;
    yield {
      id,
      group: `Level ${1 + (id % 5)}`,
      samples: Array.from({ length: SAMPLES }, () => makeSample(ease)),
    };
  }
}

const started = performance.now();
const { problems, samples, curves } = evaluateBestOfN(makeProblems());
const seconds = (performance.now() - started) / 1000;
const { user, system } = process.cpuUsage();
const megabytes = process.resourceUsage().maxRSS / 1024;

console.log(
  `${problems} problems, ${samples} samples, ${Object.keys(curves).length} curves of ${curves.prm?.length} points`,
);
console.log(
  `${seconds.toFixed(1)} s (${((user + system) / 1e6).toFixed(1)} s of processor time), peak memory ${megabytes.toFixed(0)} MB`,
);
if (seconds > LIMITS.seconds || megabytes > LIMITS.megabytes) {
  console.error(`Over the limit of ${LIMITS.seconds} s and ${LIMITS.megabytes} MB.`);
  process.exitCode = 1;
}
