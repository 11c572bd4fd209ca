import { describe, expect, it } from "vitest";
import { hasPublicData, readJson, readLines } from "../testing/public-data.ts";
import { compareAnswers } from "./compare-answers.ts";
import { findFinalAnswer } from "./find-final-answer.ts";

const grade = (text, expected) => compareAnswers(findFinalAnswer(text) ?? "", expected);

describe.skipIf(!hasPublicData)("grading public data", () => {
  it("agrees with MATH's own answer pairs, except that a list in another order is not called wrong", () => {
    const pairs = readLines("math-answer-pairs.jsonl");
    expect(pairs).toHaveLength(16);
    expect(pairs.map(({ pred, gold }) => compareAnswers(pred, gold))).toEqual(
      pairs.map(({ expected, case: name }) =>
        expected ? "same" : ["test_order", "test_decimals"].includes(name) ? "unknown" : "different",
      ),
    );
  });

  it("agrees with at least 99% of Qwen's right grades, and contradicts none", () => {
    const samples = readLines("qwen-math-samples.jsonl").flatMap(({ idx, gt, response, pred, score }) =>
      response
        .map((text, index) => ({ result: grade(text, gt), expected: score[index] ? "same" : "different" }))
        .filter((_, index) => idx !== 3 && !(idx === 72 && pred[index] === "10000")),
    );
    const misses = samples.filter(({ result, expected }) => result !== expected);
    expect(samples).toHaveLength(791);
    expect(misses.length).toBeLessThanOrEqual(7);
    expect(misses.filter(({ result }) => result !== "unknown")).toEqual([]);
  });

  it("matches each MATH-500 answer with its reference solution", () => {
    const problems = readLines("math500.jsonl");
    expect(problems).toHaveLength(500);
    expect(problems.filter(({ solution, answer }) => grade(solution, answer) !== "same")).toEqual([]);
  });

  it("matches no MATH-500 answer with a changed value", () => {
    const matched = readLines("math500.jsonl").flatMap(({ solution, answer }) => {
      const digits = [...answer.matchAll(/\d/g)].map(
        ({ 0: digit, index }) =>
          answer.slice(0, index) + ((Number(digit) + 1) % 10) + answer.slice(index + 1),
      );
      return [...digits, `${answer}+1`].filter((changed) => grade(solution, changed) === "same");
    });
    expect(matched).toEqual([]);
  });

  it("grades OpenAI's scored sample as OpenAI did", () => {
    const sample = readJson("prm800k-scored-sample.json");
    expect(grade(sample.steps.join("\n\n"), sample.ground_truth_answer)).toBe("same");
  });
});
