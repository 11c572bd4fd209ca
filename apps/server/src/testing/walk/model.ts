/**
 * What a training export should hold, by the rules in docs/quality-control.md and import-and-export.md.
 * It shares no code with the server: the walk's actions tell it what they did, and it works each verdict out
 * from nothing.
 */

import { likeliest } from "./weighing.ts";

export const keyOf = (problem, steps) => [problem, ...steps].join(" / ");

/** Each person's newest work, if it counts. */
function countedWork(labels) {
  const kept = labels.filter((label) => label.kind === "work" && label.standing !== "discarded");
  const newest = [...new Map(kept.map((label) => [label.by, label])).values()];
  return newest.filter((label) => label.standing === "counted");
}

export class Model {
  settings = { overlap: 1, secondLook: true, "agreement.solution": 0.66 };
  /** By `keyOf`. */
  solutions = new Map();
  heldOut = new Set();

  constructor(protocol) {
    this.protocol = protocol;
  }

  /** Gives the solution, which is added if it is new. One with no steps is where paths start. */
  add(problem, steps, facts) {
    const key = keyOf(problem, steps);
    if (!this.solutions.has(key))
      this.solutions.set(key, { key, problem, steps, round: 1, labels: [], ...facts });
    return this.solutions.get(key);
  }

  all(where = (_solution) => true) {
    return [...this.solutions.values()].filter(where);
  }

  /** The wrong steps of each solution that is fit to train on. */
  training() {
    const verdicts = this.all().map((solution) => [solution.key, this.verdictOn(solution)]);
    return Object.fromEntries(verdicts.filter(([, wrong]) => wrong));
  }

  /** A label is `{ by, kind, round, standing, wrong, refusal, unsure, contested, marks }`. A refusal has no `wrong`. */
  verdictOn({ problem, steps, place, round, labels, wrongAnswer, reviewAskedIn }) {
    if (steps.length === 0 || place === "gold" || place === "withdrawn" || this.heldOut.has(problem))
      return null;
    const current = labels.filter((label) => label.round === round);
    if (current.some((label) => label.contested)) return null;

    const { review } = this.voicesOn({ labels, round });
    if (!review && reviewAskedIn === round) return null;
    const wrong = review?.wrong ?? this.annotatorsVerdict(current, place, wrongAnswer, steps.length);
    const checks = current.slice(current.indexOf(review) + 1).filter((label) => label.kind === "spot-check");
    const objects = (check) =>
      check.refusal === "bad_problem" || (check.wrong && `${check.wrong}` !== `${wrong}`);
    return checks.some(objects) ? null : wrong;
  }

  /** The labels that a solution's verdict rests on. */
  voicesOn({ labels, round }) {
    const current = labels.filter((label) => label.round === round);
    const review = current.findLast((label) => label.kind === "review" && label.wrong);
    return { review, votes: countedWork(current).filter((label) => label.wrong) };
  }

  annotatorsVerdict(labels, place, wrongAnswer, steps) {
    const counted = countedWork(labels);
    const votes = counted.filter((label) => label.wrong);
    const refusals = (reason) => counted.filter((label) => label.refusal === reason).length;
    if (refusals("bad_problem") > 0 || refusals("give_up") > 1 || votes.some((vote) => vote.unsure))
      return null;
    if (votes.length < { pool: 1, pilot: 2, queue: this.settings.overlap }[place]) return null;

    const getsSecondLook = this.settings.secondLook && (place === "queue" || this.protocol === "branching");
    if (getsSecondLook && wrongAnswer && votes.length === 1 && votes[0].wrong.length === 0) return null;
    if (this.settings.consensus === "weighted" && place !== "pilot") return this.weighed(votes, steps, place);
    if (this.protocol !== "every-step") return this.majority(votes.map((vote) => vote.wrong));
    const isWrong = [0, 1, 2].map((step) => this.majority(votes.map((vote) => vote.wrong.includes(step))));
    return isWrong.includes(null) ? null : [0, 1, 2].filter((step) => isWrong[step]);
  }

  weighed(votes, steps, place) {
    const ask = (size, answerOf) =>
      likeliest(
        this.weights,
        size,
        votes.map((vote) => [vote.by, answerOf(vote.wrong)]),
      );
    const everyStep = this.protocol === "every-step";
    const leaders = everyStep
      ? [0, 1, 2].map((step) => ask(1, (wrong) => (wrong.includes(step) ? 0 : -1)))
      : [ask(steps, (wrong) => wrong[0] ?? -1)];
    if (leaders.some((leader) => !leader || (place === "queue" && leader.chance < this.settings.confidence)))
      return null;
    return leaders.flatMap(({ verdict }, step) => (verdict < 0 ? [] : [everyStep ? step : verdict]));
  }

  /** The opinion that has enough of the votes, and more than any other. */
  majority(opinions) {
    const support = (opinion) => opinions.filter((other) => `${other}` === `${opinion}`).length;
    const leads = (opinion) =>
      opinions.every((other) => `${other}` === `${opinion}` || support(other) < support(opinion));
    const enough = (opinion) => support(opinion) / opinions.length >= this.settings["agreement.solution"];
    return opinions.find((opinion) => leads(opinion) && enough(opinion)) ?? null;
  }
}
