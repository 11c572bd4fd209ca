import { closeSync, openSync, writeSync } from "node:fs";
import { type Random, seededRandom } from "@stepmark/core";

const WORDS =
  "so we have that the sum of both sides is equal to then divide by substitute and simplify gives since it follows".split(
    " ",
  );
const LABELERS = 50;

export function sentence(random: Random, words: number): string {
  const int = (below: number): number => Math.floor(random() * below);
  const prose = Array.from({ length: words }, () => WORDS[int(WORDS.length)]).join(" ");
  return `${prose} $\\frac{${int(1000)}}{${int(1000) + 1}} + x^{${int(9)}} = ${int(100_000)}$.`;
}

/** A made-up record in the shape of PRM800K's phase 2, with its average size and number of ratings. */
function record(index: number, name: string, random: Random): object {
  // Eight solutions share a problem, as they about do there.
  const ofProblem = seededRandom(`${name} ${Math.floor(index / 8)}`);
  const steps = Array.from({ length: 8 + Math.floor(random() * 9) }, () => sentence(random, 18));
  const firstError = random() < 0.8 ? Math.floor(random() * steps.length) : -1;
  const rated = firstError < 0 ? steps : steps.slice(0, firstError + 1);
  const alternatives = Array.from({ length: 3 }, () => ({
    text: sentence(random, 18),
    rating: Math.floor(random() * 3) - 1,
    flagged: false,
  }));
  return {
    labeler: `00000000-0000-4000-8000-${String(1 + (index % LABELERS)).padStart(12, "0")}`,
    timestamp: `${new Date(Date.UTC(2026, 0, 1) + index * 20_000).toISOString().slice(0, -1)}000`,
    generation: index % 10,
    is_quality_control_question: false,
    is_initial_screening_question: false,
    question: {
      problem: `${name} ${Math.floor(index / 8)}: ${sentence(ofProblem, 35)}`,
      ground_truth_solution: sentence(ofProblem, 70),
      ground_truth_answer: "42",
      pre_generated_steps: steps,
      pre_generated_answer: firstError < 0 ? "42" : "41",
      pre_generated_verifier_score: random(),
    },
    label: {
      steps: rated.map((text, step) => ({
        completions: [
          { text, rating: step === firstError ? -1 : Number(random() < 0.85), flagged: null },
          ...(step === firstError ? alternatives : []),
        ],
        human_completion: null,
        chosen_completion: step === firstError ? null : 0,
      })),
      total_time: Math.floor(random() * 600_000),
      finish_reason: firstError < 0 ? "solution" : "found_error",
    },
  };
}

/** Writes a seeded file of labelled solutions whose problems start with `name`. */
export function makeFile(path: string, name: string, count: number): string {
  const random = seededRandom(name);
  const file = openSync(path, "w");
  for (let start = 0; start < count; start += 500) {
    const lines = Array.from(
      { length: Math.min(500, count - start) },
      (_, index) => `${JSON.stringify(record(start + index, name, random))}\n`,
    );
    writeSync(file, lines.join(""));
  }
  closeSync(file);
  return path;
}
