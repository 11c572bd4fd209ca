/** What file readers yield and file writers take: the stored model, free of any one format. */
import type { Labels } from "./annotation.ts";
import type { JsonObject } from "./json.ts";
import type { CarriedRules } from "./settings.ts";
import type { GoldVerdict, SolutionAttachments, Step } from "./solution.ts";
import type { AnnotationKind, GoldUse, Protocol, Standing } from "./vocabulary.ts";

/** `extra` holds a file's unknown keys. It is stored and exported, and never shown to an annotator. */
export type StepRecord = Step & { extra?: JsonObject };

export const SCORER_KINDS = ["imported", "judge", "rollouts", "reward"] as const;

export type RatingProbs = Record<"-1" | "0" | "1", number>;

/** What one scorer says of one sample. A list has an entry for each step, which is null for context. */
export interface ScoreRecord {
  scorer: string;
  kind: (typeof SCORER_KINDS)[number];
  /** The chance that each step is right. */
  stepScores: (number | null)[] | null;
  ratingProbs: (RatingProbs | null)[] | null;
  prmScore: number | null;
  ormScore: number | null;
  predictedFirstError: number | null;
  /** A judge's reason for each step's score. */
  rationales: (string | null)[] | null;
}

/** One occurrence of a solution in a file. */
export interface SampleRecord {
  /** Null when the file names none; the import then derives one from the file's hash and the position. */
  id: string | null;
  /** The model's final answer, where the file states it. */
  answer: string | null;
  isCorrect: boolean | null;
  /** PRM800K's `pre_generated_verifier_score`. */
  verifierScore: number | null;
  metadata: JsonObject;
  /** Present only where this sample's file disagrees with the stored problem. */
  expectedAnswer?: string;
  scores?: ScoreRecord[];
  /** The record's unknown keys. */
  extra?: JsonObject;
}

export interface RevisionRecord {
  labels: Labels;
  /** As PRM800K spells it (UTC, six fractional digits, no zone), or as the file did. Null if it gave none. */
  timestamp: string | null;
  activeMs: number | null;
}

/** An annotation at its newest revision. */
export interface AnnotationRecord extends RevisionRecord {
  /** A UUID, or whatever the file called the labeler. Never a person's name in Stepmark. */
  labeler: string;
  kind: AnnotationKind;
  generation: number | null;
  standing: Standing;
  /** Made to break a tie or as a second look, so left out of statistics. */
  tieBreak: boolean;
  /** Made when no unseen gold was left for this annotator. */
  unchecked: boolean;
  /** The scorer whose suggestions the annotator saw. */
  suggestedBy?: string;
  /** Made before the solution was queued afresh, so it has no vote on the verdict. */
  superseded: boolean;
  /** The annotator's objection to the verdict, while no reviewer has answered it. */
  contest?: string;
  guidelinesVersion: number | null;
  /** Oldest first. Only the `stepmark` format carries them. */
  earlierRevisions: RevisionRecord[];
  /**
   * What only the file's own format can say (PRM800K's question fields, absent and unknown keys, the
   * order of completions), for that format's writer to restore. Null for work done in Stepmark.
   */
  source: JsonObject | null;
}

/** The verdict that stands for a solution. */
export interface Consensus {
  firstError: number;
  labels: Labels;
  decidedBy: "annotator" | "majority" | "reviewer";
  /** The sole annotator, the reviewer, or `CONSENSUS_LABELER`. */
  labeler: string;
  /** How many annotators named each first error, most votes first. */
  votes: { firstError: number; count: number }[];
  /** Set for a dataset: 1 for a reviewer's verdict, its chance under weighted consensus, else its share of the votes. */
  confidence?: number;
}

export interface SolutionRecord extends SolutionAttachments {
  problem: string;
  /** The problem before its context was added or its text repaired, as an earlier import may have stored it. */
  formerProblem?: string;
  /** A harness's trace read as plain chat messages, as an earlier import may have stored it. */
  asChat?: SolutionRecord;
  /** The steps as an earlier release cut them, where that differs. */
  formerSteps?: StepRecord[];
  expectedAnswer: string | null;
  referenceSolution: string | null;
  /** Null for a problem on its own, which has one sample to hold its id and metadata. */
  steps: StepRecord[] | null;
  /** Never empty. Only the `stepmark` format holds more than one in a record. */
  samples: [SampleRecord, ...SampleRecord[]];
  generation: number | null;
  /** Set where the record says that it is not to be labelled, or that it still wants annotations. */
  placement?: "pool" | "queue" | "withdrawn";
  /** What the solution was labelled under, as far as another project would judge its annotations differently. */
  labelledUnder?: CarriedRules & { protocol?: Protocol };
  /** Set where the problem is set aside from selection and training. */
  heldOut?: true;
  gold?: GoldVerdict & { use?: GoldUse };
  annotations: AnnotationRecord[];
  /** Written by exports, and worked out afresh on import. */
  consensus?: Consensus;
}
