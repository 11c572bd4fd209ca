import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Vitest leaves a core idle by default, which on a small machine is half of them.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
    projects: [
      // Loading the server anew for each file would add half to their time. So none of these may mock a module.
      {
        extends: true,
        test: { name: "server", include: ["apps/server/**/*.test.ts"], isolate: false, unstubEnvs: true },
      },
      { extends: true, test: { name: "rest", include: ["{apps/web,packages,db}/**/*.test.{ts,tsx}"] } },
    ],
  },
});
