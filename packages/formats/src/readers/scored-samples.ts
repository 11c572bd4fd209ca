import { omit } from "./fields.ts";
import type { Reader } from "./reader.ts";
import { hasScores } from "./scores.ts";
import { readStepmark } from "./stepmark.ts";

/** These describe the problem. Every sample of it has the same `unique_id`. */
const METADATA = ["unique_id", "subject", "level"];

export const scoredSamples: Reader = {
  name: "scored-samples",
  title: "PRM800K's scored samples",
  keys: ["problem", "steps", "answer", "ground_truth_answer", "is_correct", ...METADATA],
  matches: (record) => "unique_id" in record && "steps" in record && hasScores(record),
  open: () => ({
    read({ place, value }) {
      const record = readStepmark({ place, value: omit(value, METADATA) });
      for (const key of METADATA) if (value[key] !== undefined) record.samples[0].metadata[key] = value[key];
      return record;
    },
  }),
};
