/** Starting values for a new project, by kind of work. Their guidelines are in the server's `preset-guidelines.ts`. */
import type { Settings } from "./settings.ts";
import type { Protocol } from "./vocabulary.ts";

export const PRESET_NAMES = ["maths", "reasoning", "agent"] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

interface Preset {
  title: string;
  purpose: string;
  protocol: Protocol;
  settings: Partial<Settings>;
}

export const PRESETS: Record<PresetName, Preset> = {
  maths: {
    title: "Maths solutions",
    purpose: "Find the first wrong step of a short solution.",
    protocol: "first-error",
    settings: {},
  },
  reasoning: {
    title: "Long reasoning",
    purpose: "Rate a model's thinking in bulk, and say which errors it corrected.",
    protocol: "every-step",
    settings: {
      bulkRating: true,
      "everyStep.links": true,
      "everyStep.tags": ["verification", "backtracking", "redundant"],
    },
  },
  agent: {
    title: "Agent traces",
    purpose: "Rate each turn and call, say what went wrong, and judge the outcome.",
    protocol: "every-step",
    settings: {
      "everyStep.issues": [
        "wrong tool",
        "wrong arguments",
        "misread result",
        "unsupported claim",
        "broke a rule",
        "unsafe action",
      ],
      "everyStep.outcome": true,
    },
  },
};
