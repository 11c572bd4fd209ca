import { pool, type RewardModel } from "./reward-style.ts";

/** Cyrillic "ki", which also occurs in Russian words. */
const STEP_TAG = "\u043a\u0438";

/** A word joiner between its letters keeps the text as it reads, and keeps them from being one token. */
const defused = (text: string): string => text.replaceAll(STEP_TAG, [...STEP_TAG].join("\u2060"));

/** Math-Shepherd on vLLM, which is served to return the chances of "+" and "-", in that order. */
export const mathShepherd: RewardModel = {
  scores: "steps",
  requests: ({ problem, steps }) => [
    { input: `${defused(problem)} ${steps.map((step) => `${defused(step)} ${STEP_TAG}\n`).join("")}` },
  ],
  ask: (client, request) => pool(client, request, 0),
};
