import type { SolutionRecord } from "@stepmark/core";

/** Every key at every depth, so that the type checker asks for a field that is added to the model. */
type Complete<T> = T extends (infer Item)[]
  ? Complete<Item>[]
  : T extends object
    ? string extends keyof T
      ? T
      : { [Key in Exclude<keyof T, NotWritten>]: Complete<NonNullable<T[Key]>> }
    : T;
/** Unknown keys, and what only readers or the labelling screen use. A step that is negative `corrects` nothing. */
type NotWritten = "extra" | "formerProblem" | "asChat" | "formerSteps" | "chosen" | "corrects";

const picture = (base64: string): { url: string }[] => [{ url: `data:;base64,${base64}` }];

const labels: Complete<SolutionRecord>["consensus"]["labels"] = {
  steps: [
    {
      rating: -1,
      unsure: true,
      comment: "comment",
      alternatives: [{ text: "other", rating: 1 }],
      written: "written",
      rubric: { clear: true },
      severity: "major",
      issues: ["arithmetic"],
      followsFrom: -1,
      tags: ["redundant"],
      bulk: false,
    },
  ],
  finishReason: "found_error",
  reason: "note",
  outcome: "unclear",
};
const revision = { labels, timestamp: "2025-03-01T10:00:00.000000", activeMs: 1500.5 };

const sample: Complete<SolutionRecord>["samples"][number] = {
  id: "s",
  answer: "8",
  isCorrect: false,
  verifierScore: 0.5,
  metadata: { generator: "g" },
  expectedAnswer: "15",
  scores: [
    {
      scorer: "judge",
      kind: "judge",
      stepScores: [0.25],
      ratingProbs: [{ "-1": 0.75, 0: 0, 1: 0.25 }],
      prmScore: 0.25,
      ormScore: -2,
      predictedFirstError: 0,
      rationales: ["why"],
    },
  ],
};

/** A record in which every field has a value. */
export const EVERY_FIELD: Complete<SolutionRecord> = {
  problem: "What is 2^4?",
  images: picture("iVBORw=="),
  expectedAnswer: "16",
  referenceSolution: "Four twos.",
  tools: [{ name: "power", description: "Raises.", parameters: '{"type":"object"}' }],
  patch: "diff",
  steps: [
    {
      text: "That gives 8.",
      role: "assistant",
      agent: "solver",
      parentCallId: "c0",
      images: picture("/9j/AA=="),
      thinking: "Hm.",
      toolCalls: [{ id: "c1", name: "power", arguments: "[2, 4]" }],
      toolResults: [{ callId: "c1", name: "power", text: "16", isError: true, images: picture("/9j/AQ==") }],
      alternatives: ["That gives 16."],
    },
  ],
  samples: [sample, { ...sample, id: "t" }],
  generation: 2,
  placement: "queue",
  labelledUnder: {
    protocol: "every-step",
    overlap: 2,
    secondLook: false,
    confidence: 0.9,
    "agreement.solution": 0.6,
    weighed: { votes: 3, leader: { negative: [0], confidence: 0.75 } },
    reviewAsked: true,
  },
  heldOut: true,
  gold: { firstErrors: [0], negativeSteps: [0], explanation: "It is 16.", use: "gold" },
  annotations: [
    {
      ...revision,
      labeler: "ada",
      kind: "model",
      generation: 2,
      standing: "held",
      tieBreak: true,
      unchecked: true,
      suggestedBy: "judge",
      superseded: true,
      contest: "No.",
      guidelinesVersion: 1,
      earlierRevisions: [revision],
      source: { format: "other" },
    },
  ],
  consensus: {
    firstError: 0,
    labels,
    decidedBy: "majority",
    labeler: "all",
    votes: [
      { firstError: 0, count: 2 },
      { firstError: -1, count: 1 },
    ],
    confidence: 0.75,
  },
};
