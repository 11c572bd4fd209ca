import { resolve } from "node:path";
import { defineConfig } from "vitest/config";
import { SEED_FLAG } from "./scripts/test-seed.js";

const BUNDLED_WORKER = resolve("apps/server/src/testing/start-bundled-worker.ts");

/** Tests that replace a module or a global. */
const ISOLATED = ["apps/web/**/*.test.{ts,tsx}", "**/unpacked-sizes.test.ts"];

export default defineConfig({
  test: {
    // Vitest leaves a core idle by default, which on a small machine is half of them.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      // Loading modules anew for each file would add half to the time. So only the isolated tests may mock one.
      {
        extends: true,
        test: {
          name: "server",
          include: ["apps/server/**/*.test.ts"],
          isolate: false,
          unstubEnvs: true,
          execArgv: [SEED_FLAG],
          setupFiles: "apps/server/src/testing/seed-chance.ts",
          globalSetup: BUNDLED_WORKER,
          alias: { "./start-worker.ts": BUNDLED_WORKER },
        },
      },
      {
        extends: true,
        test: {
          name: "packages",
          include: ["{packages,db}/**/*.test.ts"],
          exclude: ISOLATED,
          isolate: false,
        },
      },
      { extends: true, test: { name: "isolated", include: ISOLATED } },
    ],
  },
});
