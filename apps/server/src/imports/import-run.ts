import type { GoldVerdict, ImportOptions, InvalidRecord } from "@stepmark/core";
import type { Db } from "@stepmark/db";
import type { Project } from "../store/projects.ts";

/** A stored problem's expected answer, and the other one that a file gives. */
export type Correction = [problemId: number, from: string, to: string];

/** Why a record cannot be stored. */
export type Fault = Omit<InvalidRecord, "place">;

export type ProblemField = "expectedAnswer" | "referenceSolution";

/** The state of one import while it writes. */
export interface ImportRun {
  db: Db;
  project: Project;
  origin: { projectId: number; importId: number };
  options: ImportOptions;
  /** Of the file that the current record is from. */
  fileHash: string;
  /** The column that a table's ids come from. */
  idColumn: string | undefined;
  added: Record<"solutions" | "problems" | "annotations" | "scores" | "duplicates", number>;
  sawScores: boolean;
  /** Whether a record had the key of a stored sample with other text. */
  clashes: boolean;
  /** Problems that the file marks as held out. They are marked when it is published. */
  heldOut: Set<number>;
  /** The stored problems that the file gives what they lacked. */
  filledProblems: Record<ProblemField, Set<number>>;
  /** The fields that it supplies to stored problems with no solution to attach a pending change to. */
  fieldsForProblemsWithoutSolutions: Map<number, Partial<Record<ProblemField, string>>>;
  /** The expected answers that its own problems gained after their first records. */
  lateAnswers: Map<number, string>;
  /** The problems of earlier imports to which it gives an expected answer, and those where that differs. */
  comparedAnswers: Set<number>;
  corrections: Map<number, Correction>;
  /** Things worth telling the user, counted by record. */
  warnings: Map<ImportWarning, number>;
  /** The verdicts so far for each solution that is to become gold. */
  goldVotes: Map<number, [GoldVerdict, ...GoldVerdict[]]>;
}

export function newRun(
  parts: Pick<ImportRun, "db" | "project" | "origin" | "options" | "fileHash" | "idColumn">,
): ImportRun {
  return {
    ...parts,
    added: { solutions: 0, problems: 0, annotations: 0, scores: 0, duplicates: 0 },
    sawScores: false,
    clashes: false,
    heldOut: new Set(),
    filledProblems: { expectedAnswer: new Set(), referenceSolution: new Set() },
    fieldsForProblemsWithoutSolutions: new Map(),
    lateAnswers: new Map(),
    comparedAnswers: new Set(),
    corrections: new Map(),
    warnings: new Map(),
    goldVotes: new Map(),
  };
}

/** Each text follows a count, as in "3 records had no scores." */
export const IMPORT_WARNINGS = {
  otherAnswer:
    "gave an expected answer that differs from the stored problem's. Annotators see the stored one.",
  storedWithoutContext:
    "had been stored without the options or other context, and the stored problem was left as it is. To add that, undo the earlier import first.",
  storedAsChat:
    "had been stored as plain chat messages, and the stored trace was left as it is. To read it in its own format, undo the earlier import first.",
  storedWithOtherCuts:
    'had been stored with a cut at a passing "Step 2:", and the stored solution was left as it is. To cut it afresh, undo the earlier import first.',
  storedWithoutImages:
    "had been stored without some pictures, and the stored problem or solution was left as it is. To add them, undo the earlier import first.",
  otherLabels:
    "gave other labels to a solution than the same labeler had given. Both are kept, and the later ones count.",
  ownExport: "came from this project's own export, and so had nothing to add.",
  sameFirstError:
    "named no labeler, and gave a first error that someone had given already. It counts as another vote. If the file was made from this project's export, undo this import, and leave the labels out of the file.",
  unlabelled: "had no labels.",
  rescored: "scored a sample that an earlier line had scored. The later scores were taken.",
  goldRatings:
    "had neutral ratings, or ratings after the first error, which a gold verdict does not hold. To keep them too, import the file again as a pool.",
  unusedGold: "held a gold verdict. It is kept, but only an import as gold or screening makes gold of it.",
  goldKept:
    "disagreed with gold that is stored already. The stored verdict stands; change it on the Gold page.",
  goldMoved: "changed the use of gold that was stored already.",
  goldDisputed:
    "disagreed with another on a solution's verdict. The majority's is taken, and in a tie each is accepted.",
  modelLabels: "had automatic labels. They are kept as a model's, and do not count as anyone's annotation.",
  ownSettings:
    "came with the overlap, second look or threshold that they were labelled under. That holds for them until they are relabelled, or the setting is changed here.",
  settingsIgnored:
    "had been labelled under other settings, but their solutions were stored already, so this project's settings decide them.",
  otherProtocol: "had been labelled under another protocol, so their verdicts here may differ.",
  unscored: "had no scores.",
  partlyScored: "had no score for some step.",
  contextScored:
    "gave scores to context steps, which take no rating, or past the last step. Those scores were left out.",
  nothingToRate: "had no step to rate, and cannot be queued.",
};
export type ImportWarning = keyof typeof IMPORT_WARNINGS;

export function note(run: ImportRun, warning: ImportWarning): void {
  run.warnings.set(warning, (run.warnings.get(warning) ?? 0) + 1);
}
