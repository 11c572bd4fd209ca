// Gives each test a `Math.random` of its own, so that the server draws the same whichever tests ran before it.
import { seededRandom } from "@stepmark/core";
import { beforeEach } from "vitest";
import { TEST_SEED } from "../../../../scripts/test-seed.js";

Math.random = seededRandom(TEST_SEED);
beforeEach(({ task }) => {
  Math.random = seededRandom(`${TEST_SEED} ${task.name}`);
});
