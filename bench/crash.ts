// Usage: node scripts/build.js && npx tsx bench/crash.ts [rounds] [seed]
import { formatNumber, seededRandom } from "@stepmark/core";

// The browser tests' helpers have no types, so they are loaded where the type checker does not follow.
const helpers = "../e2e";
const { killRounds } = await import(`${helpers}/operations/kill-rounds.ts`);
const { Installation } = await import(`${helpers}/support/installation.ts`);

interface Tally {
  rounds: number;
  acknowledged: number;
  cutOff: number;
  storedUnanswered: number;
  faults: string[];
}

const [rounds = 200, seed = 1] = process.argv.slice(2).map(Number);
const stepmark = new Installation();
try {
  const tally: Tally = await killRounds(stepmark, rounds, seededRandom(seed), (soFar: Tally) => {
    if (soFar.rounds % 10 === 0) console.error(`${soFar.rounds} of ${rounds} kills`);
  });
  console.log(`Kills: ${tally.rounds}`);
  console.log(`Submits acknowledged: ${formatNumber(tally.acknowledged)}`);
  console.log(
    `Submits cut off by a kill: ${formatNumber(tally.cutOff)}, of which ${tally.storedUnanswered} were already stored`,
  );
  console.log(`Lost, doubled, changed or damaged: ${tally.faults.length}`);
  for (const fault of tally.faults.slice(0, 20)) console.log(`  ${fault}`);
  if (tally.faults.length > 0) process.exitCode = 1;
} finally {
  await stepmark.dispose();
}
