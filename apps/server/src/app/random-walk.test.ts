/**
 * A seeded random walk through the API. STEPMARK_WALK="STEPS SEEDS [FIRST_SEED]" makes it longer. A failure ends with
 * the last requests, as many as STEPMARK_WALK_LOG says.
 *
 * To add an action, give one of the lists in testing/walk an entry: a `weight`, and an `act` that sends its requests
 * and tells the model what they did. Add `mayMove` if it can change annotations' standing in a way that the model
 * cannot foresee.
 */
import { PROTOCOLS } from "@stepmark/core";
import { test } from "vitest";
import { ADMIN_ACTIONS } from "../testing/walk/admin-actions.ts";
import { IMPORT_ACTIONS } from "../testing/walk/import-actions.ts";
import { LABELLING_ACTIONS } from "../testing/walk/labelling-actions.ts";
import { Walk } from "../testing/walk/walk.ts";
import { WEIGHING_ACTIONS } from "../testing/walk/weighing.ts";

const ACTIONS = Object.entries({
  ...IMPORT_ACTIONS,
  ...LABELLING_ACTIONS,
  ...ADMIN_ACTIONS,
  ...WEIGHING_ACTIONS,
});
const [steps, seeds, firstSeed = 1] = (process.env.STEPMARK_WALK ?? "100 1").split(" ").map(Number);
const ROUND_TRIP_EVERY = 50;
const LOG_LINES = Number(process.env.STEPMARK_WALK_LOG ?? 15);

function chooseAction({ random }) {
  let draw = random() * ACTIONS.reduce((sum, [, { weight }]) => sum + weight, 0);
  return ACTIONS.find(([, { weight }]) => {
    draw -= weight;
    return draw < 0;
  });
}

const walks = Array.from({ length: seeds }, (_, n) =>
  PROTOCOLS.map((protocol) => [protocol, firstSeed + n]),
).flat();

test.each(walks)(
  "under %s, with the seed %i, check passes and the training export is the model's after every step",
  async (protocol, seed) => {
    const walk = await Walk.begin(protocol, seed);
    try {
      for (const { act } of [IMPORT_ACTIONS.importTasks, IMPORT_ACTIONS.importTasks]) await act(walk);
      for (let step = 1; step <= steps; step++) {
        const [name, { act, mayMove }] = chooseAction(walk);
        walk.log.push(`Step ${step}: ${name}`);
        await act(walk);
        await walk.verify(mayMove);
        if (step % ROUND_TRIP_EVERY === 0 || step === steps) await walk.verifyRoundTrip();
      }
    } catch (error) {
      error.message += `\n\n${walk.log.slice(-LOG_LINES).join("\n")}`;
      throw error;
    }
  },
  steps * 2000,
);
