import type { Consensus, SampleRecord, SolutionRecord } from "@stepmark/core";
import type { WrittenFormat } from "../contract.ts";
import { writeAnnotation, writeLabels } from "../stepmark/annotations.ts";
import { writeGold } from "../stepmark/gold.ts";
import { LINE_KEYS, SAMPLE_KEYS, writeExtra } from "../stepmark/keys.ts";
import { writeScorer } from "../stepmark/scorers.ts";
import { writeStep } from "../stepmark/steps.ts";

/** `images` is read by the stage that reads any format's pictures. */
const TAKEN_KEYS = [...LINE_KEYS, "images"];

export const stepmark: WrittenFormat = {
  extension: "jsonl",
  mediaType: "application/x-ndjson",
  unit: "solution",
  omits: [],
  keepsImages: true,
  createWriter: () => ({
    head: "",
    write: (record) => `${JSON.stringify(writeLine(record))}\n`,
    tail: () => "",
  }),
};

/** JSON.stringify leaves out what is undefined, which is how defaults are left out. */
function writeLine(record: SolutionRecord): object {
  const [sample, ...others] = record.samples;
  return {
    id: sample.id ?? undefined,
    problem: record.problem,
    images: record.images,
    ground_truth_answer: record.expectedAnswer ?? undefined,
    ground_truth_solution: record.referenceSolution ?? undefined,
    steps: record.steps?.map(writeStep) ?? null,
    tool_definitions: record.tools,
    final_patch: record.patch,
    ...writeSample(sample, TAKEN_KEYS),
    other_samples: others.length > 0 ? others.map((other) => writeSample(other, SAMPLE_KEYS)) : undefined,
    generation: record.generation,
    placement: record.placement,
    labelled_under: record.labelledUnder,
    held_out: record.heldOut,
    gold: record.gold && writeGold(record.gold),
    annotations: record.annotations.map(writeAnnotation),
    consensus: record.consensus && writeConsensus(record.consensus),
  };
}

function writeSample(sample: SampleRecord, known: readonly string[]): object {
  return {
    id: sample.id ?? undefined,
    answer: sample.answer ?? undefined,
    is_correct: sample.isCorrect,
    verifier_score: sample.verifierScore ?? undefined,
    sample_ground_truth_answer: sample.expectedAnswer,
    metadata: Object.keys(sample.metadata).length > 0 ? sample.metadata : undefined,
    scorers: sample.scores?.map(writeScorer),
    ...writeExtra(sample.extra, known),
  };
}

function writeConsensus({ firstError, decidedBy, labeler, labels, votes }: Consensus): object {
  return {
    first_error: firstError,
    decided_by: decidedBy,
    labeler,
    ...writeLabels(labels),
    votes: votes.map((vote) => ({ first_error: vote.firstError, count: vote.count })),
  };
}
