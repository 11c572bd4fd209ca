/** Files coming in, and being taken back. */
import { labelsOf, opinionOf, randomVerdict } from "./labelling-actions.ts";

const STEPS = ["one", "two", "three"];

/** `change` updates the model. What it did to each solution is remembered, for an undo. */
async function importFile(walk, lines, options, change) {
  const text = lines.map((line) => `${JSON.stringify(line)}\n`).join("");
  const { id } = await walk.job("~/imports", { upload: await walk.upload(text), ...options });
  const position = ({ place, round }) => ({ place, round });
  const before = new Map(walk.model.all().map((solution) => [solution, position(solution)]));
  change(id);
  const effects = walk.model
    .all()
    .map((solution) => ({ solution, from: before.get(solution), to: position(solution) }));
  walk.imports.push({ id, effects });
}

function newSolutions(walk, count) {
  const problem = `Problem ${++walk.serial}?`;
  return Array.from({ length: count }, (_, index) => ({
    // The first two are attempts at one problem.
    problem: index < 2 ? problem : `Problem ${++walk.serial}?`,
    steps: [`Attempt ${index}`, ...STEPS.slice(1)],
    truth: randomVerdict(walk),
    wrongAnswer: walk.chance(0.3),
  }));
}

const lineOf = ({ problem, steps, wrongAnswer }) => ({ problem, steps, is_correct: !wrongAnswer });

/** Imports solutions, new or stored, each with an outsider's or a model's labels. */
async function importLabels(walk, solutions) {
  const labels = solutions.map((solution) =>
    walk.some(["x", "y", "robot"], 2).map((by) => ({
      ...opinionOf(walk, solution),
      by,
      kind: by === "robot" ? "model" : "work",
      standing: "counted",
    })),
  );
  const annotationOf = (label) => {
    const { steps: rated, finishReason } = labelsOf(walk, label);
    const steps = rated.map(({ followsFrom, ...step }) => ({ ...step, follows_from: followsFrom }));
    return { labeler: label.by, kind: label.kind, steps, finish_reason: finishReason, active_ms: label.tag };
  };
  const lines = solutions.map((solution, index) => ({
    ...lineOf(solution),
    annotations: labels[index].map(annotationOf),
  }));
  await importFile(walk, lines, {}, (importId) => {
    for (const [index, { problem, steps, ...facts }] of solutions.entries()) {
      const solution = walk.model.add(problem, steps, { ...facts, place: "queue" });
      const byPeople = labels[index].some(({ kind }) => kind === "work");
      if (byPeople && solution.place === "queue" && !solution.claimed) solution.place = "pool";
      if (!byPeople && solution.place === "pool" && !labelledByPeople(solution)) solution.place = "queue";
      solution.labels.push(...labels[index].map((label) => ({ ...label, round: solution.round, importId })));
    }
  });
}

export function labelledByPeople({ labels, round }) {
  return labels.some((label) => label.round === round && label.kind !== "model");
}

function storedSolutions(walk) {
  return walk.someSolutions(3, ({ steps }) => steps.length > 0);
}

export const IMPORT_ACTIONS = {
  importTasks: {
    weight: 5,
    async act(walk) {
      const as = walk.pick(["tasks", "tasks", "tasks", "pool"]);
      const place = as === "pool" ? "pool" : "queue";
      const alone = walk.model.protocol === "branching" && walk.chance(0.6);
      const solutions = alone ? newSolutions(walk, 4).slice(1) : newSolutions(walk, 4);
      const lines = solutions.map((solution) =>
        alone ? { problem: solution.problem, answer: "7" } : lineOf(solution),
      );
      await importFile(walk, lines, { as }, () => {
        for (const { problem, steps, ...facts } of solutions)
          walk.model.add(problem, alone ? [] : steps, { ...facts, place });
      });
    },
  },
  importGold: {
    weight: 2,
    async act(walk) {
      const as = walk.pick(["gold", "gold", "gold", "gold", "screening", "practice"]);
      const solutions = newSolutions(walk, as === "gold" ? 5 : 2);
      const lines = solutions.map((each) => ({
        ...lineOf(each),
        gold: { first_error: [each.truth[0] ?? -1] },
      }));
      await importFile(walk, lines, { as }, () => {
        for (const { problem, steps, ...facts } of solutions)
          walk.model.add(problem, steps, { ...facts, place: "gold" });
      });
    },
  },
  importLabelled: { weight: 2, act: (walk) => importLabels(walk, newSolutions(walk, 3)) },
  importLabelsForStored: {
    weight: 2,
    async act(walk) {
      const solutions = storedSolutions(walk);
      if (solutions.length > 0) await importLabels(walk, solutions);
    },
  },
  importAfresh: {
    weight: 1,
    async act(walk) {
      const solutions = storedSolutions(walk);
      if (solutions.length === 0) return;
      await importFile(walk, solutions.map(lineOf), { withoutLabels: true }, () => {
        for (const solution of solutions.filter(({ place }) => place === "pool")) {
          solution.round += Number(labelledByPeople(solution));
          solution.place = "queue";
        }
      });
    },
  },

  /** The project's own export holds nothing new, so the model stays as it is. */
  importOwnExport: {
    weight: 1,
    async act(walk) {
      const text = await walk.export({ format: "stepmark", training: walk.chance(0.5) });
      if (text) await walk.job("~/imports", { upload: await walk.upload(text) });
    },
  },

  undoImport: {
    weight: 4,
    async act(walk) {
      const undone = walk.pick(walk.imports.slice(-2));
      if (!undone || !(await walk.job(`~/imports/${undone.id}/undo`, undefined, ["in-use"]))) return;
      walk.imports = walk.imports.filter((each) => each !== undone);
      for (const { solution, from, to } of undone.effects) {
        solution.labels = solution.labels.filter(({ importId }) => importId !== undone.id);
        if (!from) walk.model.solutions.delete(solution.key);
        else if (solution.place === to.place && solution.round === to.round) Object.assign(solution, from);
      }
    },
  },

  holdOut: {
    weight: 0.5,
    async act(walk) {
      for (const { problem } of walk.some(walk.model.all(), 1)) {
        await walk.job("~/held-out", {
          upload: await walk.upload(JSON.stringify({ problem, steps: STEPS })),
        });
        walk.model.heldOut.add(problem);
      }
    },
  },
};
