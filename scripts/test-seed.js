/** Decides what the server draws by chance in tests: hidden gold, the order of work, spot checks. */
export const TEST_SEED = process.env.STEPMARK_TEST_SEED ?? "1";

/** The flag for Node.js that seeds `Math.random` in a process and its threads. */
export const SEED_FLAG = `--random-seed=${TEST_SEED}`;
