import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{apps,packages,db}/**/*.test.{ts,tsx}"],
    // Vitest leaves a core idle by default, which on a small machine is half of them.
    maxWorkers: "100%",
    testTimeout: 60_000,
    hookTimeout: 60_000,
  },
});
