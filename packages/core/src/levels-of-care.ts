import type { Settings } from "./settings.ts";

export interface LevelOfCare {
  name: string;
  how: string;
  settings: Pick<Settings, "consensus" | "overlap" | "maxOverlap" | "confidence">;
  /** Annotations a solution, and the share of wrong verdicts. `bench/real-crowds.ts` measures them, and fails if these differ. */
  annotations: number;
  wrong: number;
}

export const LEVELS_OF_CARE: LevelOfCare[] = [
  {
    name: "Quick",
    how: "One annotator for each solution.",
    settings: { consensus: "majority", overlap: 1, maxOverlap: 3, confidence: 0 },
    annotations: 1,
    wrong: 0.337,
  },
  {
    name: "Thrifty",
    how: "Votes are weighted, and only doubtful verdicts get more, up to three.",
    settings: { consensus: "weighted", overlap: 1, maxOverlap: 3, confidence: 0.8 },
    annotations: 2.02,
    wrong: 0.218,
  },
  {
    name: "Careful",
    how: "The same, until the verdict is surer, up to five.",
    settings: { consensus: "weighted", overlap: 1, maxOverlap: 5, confidence: 0.85 },
    annotations: 2.53,
    wrong: 0.18,
  },
  {
    name: "Thorough",
    how: "At least two annotators, and up to seven. For evaluation sets.",
    settings: { consensus: "weighted", overlap: 2, maxOverlap: 7, confidence: 0.97 },
    annotations: 3.9,
    wrong: 0.151,
  },
];
