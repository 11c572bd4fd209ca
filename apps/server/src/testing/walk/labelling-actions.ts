/** What annotators and reviewers do. */
import { expect } from "vitest";
import { randomMarks } from "./links-and-tags.ts";
import { keyOf } from "./model.ts";

/** An opinion of a solution: mostly the truth, and sometimes a refusal. `tag` is sent as the time taken, to find it by. */
export function opinionOf(walk, solution, accuracy = 0.8) {
  const tag = 100_000 + ++walk.serial;
  if (walk.chance(0.07)) return { tag, refusal: walk.pick(["give_up", "give_up", "bad_problem"]) };
  const wrong = walk.chance(accuracy) ? (solution.truth ?? []) : randomVerdict(walk);
  return { tag, wrong, unsure: walk.chance(0.04), marks: randomMarks(walk, wrong) };
}

export function randomVerdict({ model, pick }) {
  return pick([
    [],
    [0],
    [1],
    [2],
    ...(model.protocol === "every-step"
      ? [
          [0, 2],
          [1, 2],
          [0, 1],
        ]
      : []),
  ]);
}

export function labelsOf({ model }, { wrong, refusal, unsure, marks }, stepCount = 3) {
  if (refusal) return { steps: [], finishReason: refusal };
  const length = model.protocol === "every-step" || wrong.length === 0 ? stepCount : wrong[0] + 1;
  const steps = Array.from({ length }, (_, step) => ({
    rating: wrong.includes(step) ? -1 : 1,
    ...marks?.[step],
  }));
  if (unsure) steps[0].unsure = true;
  return { steps, finishReason: wrong.length > 0 ? "found_error" : "solution" };
}

async function claim(walk, person, count, path = "~/claim") {
  const { assignments = [] } = (await walk.send(person, "POST", path, { count })) ?? {};
  return assignments.map(({ id, problem, steps, stage }) => {
    const known = walk.tasks.find((task) => task.id === id);
    if (known) return known;
    const solution = walk.model.solutions.get(
      keyOf(
        problem,
        steps.map(({ text }) => text),
      ),
    );
    const kind = stage === "work" && solution.place === "gold" ? "gold" : stage;
    if (kind === "work") expect(["queue", "pilot"], "where a task comes from").toContain(solution.place);
    solution.claimed = true;
    walk.tasks.push({ id, person, solution, kind, round: solution.round });
    return walk.tasks.at(-1);
  });
}

/** Submits a task for the first time, or corrects it. */
async function submit(walk, task) {
  const { id, person, kind } = task;
  const opinion = opinionOf(walk, task.solution, person.name === "careless" ? 0.1 : 0.85);
  const buildsPath = task.solution.steps.length === 0;
  const answer = walk.pick([7, 7, 8]);
  const path =
    buildsPath && !opinion.refusal ? [`Way ${walk.pick([1, 2])}.`, "So.", `The answer is ${answer}.`] : null;
  const labels = path
    ? { steps: path.map((written) => ({ rating: null, written })), finishReason: "solution" }
    : labelsOf(walk, opinion);
  const stopped = await walk.isStopped(person.name);
  if (
    !(await walk.send(person, "PUT", `/assignments/${id}/annotation`, { ...labels, activeMs: opinion.tag }))
  )
    return;

  if (!task.label) {
    const solution = path
      ? walk.model.add(task.solution.problem, path, { place: "pool", wrongAnswer: answer !== 7 })
      : task.solution;
    // Work belongs to the round that it was claimed in, however late it comes.
    const round = kind === "work" && !path ? task.round : solution.round;
    task.label = { by: person.name, kind, round, standing: "counted" };
    solution.labels.push(task.label);
  }
  const cleared = { wrong: undefined, refusal: undefined, unsure: false, marks: undefined };
  Object.assign(task.label, cleared, path ? { tag: opinion.tag, wrong: [] } : opinion);
  if (stopped && kind === "work" && task.label.standing === "counted") task.label.standing = "held";
}

async function labelSome(walk, person, path) {
  for (const task of await claim(walk, person, walk.pick([1, 2, 3, 4]), path))
    if (walk.chance(0.9)) await submit(walk, task);
}

/** Decides a case, or corrects the reviewer's own decision on it. */
async function decide(walk, reviewer, solution) {
  const path = `~/review/${await walk.idOf(solution)}`;
  const opened = await walk.send(reviewer, "GET", path);
  if (!opened) return;
  const opinion = opinionOf(walk, solution);
  const withdraws = Boolean(opinion.refusal) || solution.steps.length === 0;
  const { wrong, marks } = withdraws ? {} : opinion;
  const decision = withdraws
    ? { action: "withdraw", wholeProblem: walk.chance(0.5) }
    : { action: "label", labels: labelsOf(walk, { wrong, marks }), asGold: walk.chance(0.15) };
  // A correction's time is added to the first decision's, which must stay its tag.
  if (
    !(await walk.send(reviewer, "PUT", path, { ...decision, activeMs: opened.correcting ? 0 : opinion.tag }))
  )
    return;

  const { labels, round, problem } = solution;
  if (opened.correcting)
    Object.assign(
      labels.findLast(({ kind }) => kind === "review"),
      { wrong, marks },
    );
  else
    labels.push({
      by: reviewer.name,
      kind: "review",
      round,
      standing: "counted",
      tag: opinion.tag,
      wrong,
      marks,
    });
  for (const label of labels) label.contested = false;
  if (solution.place !== "withdrawn") solution.placeAtReview = solution.place;
  solution.place = withdraws ? "withdrawn" : decision.asGold ? "gold" : solution.placeAtReview;
  for (const other of decision.wholeProblem ? walk.model.all((each) => each.problem === problem) : [])
    if (other.place !== "gold") other.place = "withdrawn";
}

export const LABELLING_ACTIONS = {
  label: { weight: 22, act: (walk) => labelSome(walk, walk.pick(walk.annotators)) },
  labelAsReviewer: { weight: 4, act: (walk) => labelSome(walk, walk.pick(walk.reviewers)) },
  spotCheck: { weight: 2, act: (walk) => labelSome(walk, walk.pick(walk.reviewers), "~/spot-checks/claim") },

  submitLate: {
    weight: 3,
    async act(walk) {
      for (const task of walk.some(
        walk.tasks.filter(({ label }) => !label),
        2,
      ))
        await submit(walk, task);
    },
  },
  saveDraft: {
    weight: 1,
    async act(walk) {
      const draft = { steps: [{ rating: -1 }], cursor: 0, activeMs: 0, savedAt: ++walk.serial };
      for (const { id, person } of walk.some(walk.tasks, 2))
        await walk.send(person, "PUT", `/assignments/${id}/draft`, draft);
    },
  },
  correct: {
    weight: 4,
    async act(walk) {
      for (const task of walk.some(
        walk.tasks.filter(({ label }) => label),
        2,
      ))
        await submit(walk, task);
    },
  },

  review: {
    weight: 5,
    async act(walk) {
      const reviewer = walk.pick(walk.reviewers);
      const show = walk.pick(["review", "review", "disputed"]);
      const { cases = [] } = (await walk.send(reviewer, "GET", `~/review?show=${show}`)) ?? {};
      for (const { id } of walk.some(cases, 2)) {
        const { task } = await walk.admin.get(`~/solutions/${id}`);
        await decide(
          walk,
          reviewer,
          walk.model.solutions.get(
            keyOf(
              task.problem,
              task.steps.map(({ text }) => text),
            ),
          ),
        );
      }
    },
  },
  correctReview: {
    weight: 2,
    async act(walk) {
      const reviewer = walk.pick([...walk.reviewers, walk.admin]);
      const decided = ({ labels }) =>
        labels.some(({ by, kind }) => by === reviewer.name && kind === "review");
      for (const solution of walk.some(walk.model.all(decided), 1)) await decide(walk, reviewer, solution);
    },
  },
  overrule: {
    weight: 3,
    async act(walk) {
      for (const solution of walk.some(
        walk.model.all(({ labels }) => labels.length > 0),
        2,
      ))
        await decide(walk, walk.admin, solution);
    },
  },
  contest: {
    weight: 4,
    async act(walk) {
      const entries = [];
      for (const person of walk.annotators)
        entries.push(...((await walk.send(person, "GET", "~/feedback")) ?? []));
      for (const { id } of walk.some(
        entries.filter(({ contest }) => !contest),
        2,
      )) {
        const { person, label } = walk.tasks.find((task) => task.id === id);
        if (await walk.send(person, "POST", `/assignments/${id}/contest`, { note: "No." }))
          label.contested = true;
      }
    },
  },
};
