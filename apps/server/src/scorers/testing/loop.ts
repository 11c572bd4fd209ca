import { bestOfNOptionsSchema, firstErrorOptionsSchema, selectionOptionsSchema } from "@stepmark/core";
import { createScene, inThisThread } from "../../testing/scene.ts";
import { holdOut } from "../hold-out.ts";
import { selectGeneration } from "../select-generation.ts";

/** A two-step solution, named by its id, to a problem whose answer is 1. */
export function attempt(id, problem, answer, more = {}) {
  return {
    id,
    problem,
    ground_truth_answer: "1",
    steps: [`Try ${id}.`, `The answer is ${answer}.`],
    ...more,
  };
}

/** A scene with the loop's actions, which run in the test's own thread, and its reports, read through the API. */
export async function createLoop(settings = {}) {
  const scene = await createScene(settings);
  const report = async (name, path, options, query = {}) => {
    await scene.refresh(name, options);
    const { value, refreshing } = await scene.admin.get(`~/${path}?${new URLSearchParams(query)}`);
    if (refreshing) throw new Error(`The route did not find the report ${name}.`);
    return value;
  };
  return Object.assign(scene, {
    pool: (records, scorer = "prm") => scene.import(records, { as: "pool", scorer }),
    select: (options) =>
      selectGeneration(
        scene.db,
        scene.project(),
        selectionOptionsSchema.parse({ scorer: "prm", ...options }),
        inThisThread,
      ),
    holdOut: (request) =>
      holdOut(
        scene.db,
        scene.project(),
        Array.isArray(request) ? { path: scene.file(request), fileName: "test.jsonl" } : request,
        inThisThread,
      ),
    /** The ids of a generation's samples, from an export. */
    generation: async (number) =>
      (await scene.export({ format: "stepmark" }))
        .filter((line) => line.generation === number)
        .map(({ id }) => id),
    summary: () => report("loop", "loop"),
    bestOfN: (query) => report("bestOfN", "evaluations/best-of-n", bestOfNOptionsSchema.parse(query), query),
    firstError: (query = {}) =>
      report("firstError", "evaluations/first-error", firstErrorOptionsSchema.parse(query), query),
  });
}
