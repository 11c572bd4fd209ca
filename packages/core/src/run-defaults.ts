/** Kept out of the schemas' file, so that pages can show the defaults without loading zod. */

export const RUN_DEFAULTS = {
  samples: 4,
  only: "all",
  maxCalls: 10_000,
  concurrency: 4,
  timeout: 1800,
  maxTokens: 4096,
} as const;

export const TRIAGE_DEFAULTS = { threshold: 0.7, sampleShare: 0.1 } as const;

/** Sampling needs variety; a verdict should be the same each time. */
export const RUN_TEMPERATURES = { generate: 1, judge: 0, rollouts: 1, necessity: 0, score: 0 } as const;
