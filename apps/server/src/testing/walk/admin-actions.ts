/** An admin's decisions about solutions, gold, settings and people. */
import { expect } from "vitest";
import { getUser } from "../../store/users.ts";
import { labelledByPeople } from "./import-actions.ts";
import { LABELLING_ACTIONS, randomVerdict } from "./labelling-actions.ts";

const SETTINGS = {
  overlap: [1, 1, 2, 3],
  maxOverlap: [3, 4],
  maxTasksPerPerson: [0, 0, 2, 8],
  auditShare: [0, 0.5],
  secondLook: [true, false],
  "agreement.solution": [0.5, 0.66, 1],
  "gold.share": [0, 0.3, 0.6],
  "screening.passMark": [0.5, 0.75],
};

/** What each bulk action does to a solution that it applies to. */
const BULK = {
  withdraw: ({ place }) => place !== "gold" && place !== "withdrawn" && { place: "withdrawn" },
  queue: ({ place }) => (place === "pool" || place === "withdrawn") && { place: "queue" },
  relabel: (solution) =>
    !["gold", "withdrawn"].includes(solution.place) &&
    solution.steps.length > 0 &&
    labelledByPeople(solution) && { place: "queue", round: solution.round + 1 },
};

async function idsOf(walk, solutions) {
  const ids = [];
  for (const solution of solutions) ids.push(await walk.idOf(solution));
  return ids;
}

const goldVerdict = (walk) => ({ firstErrors: [randomVerdict(walk)[0] ?? -1], explanation: "" });

/**
 * Acts on someone whom the action `suits`, or on anyone if there is nobody.
 * `standingAfter(label, solution)` says what becomes of each piece of their work, if it changes.
 */
function actOnAnnotator(action, weight, suits, standingAfter = (_label, _solution) => false) {
  return {
    weight,
    async act(walk) {
      const people = await Promise.all(walk.annotators.map(({ name }) => walk.standingOf(name)));
      const { name } = walk.pick(people.filter(suits)) ?? walk.pick(people);
      if (!(await walk.send(walk.admin, "POST", `~/annotators/${name}/actions`, { action }))) return;
      for (const solution of walk.model.all())
        for (const label of solution.labels.filter(({ by, kind }) => by === name && kind === "work"))
          label.standing = standingAfter(label, solution) || label.standing;
    },
  };
}

const hasHeldWork = ({ held }) => held > 0;
const isHeld = ({ standing }) => standing === "held";

/** A gold's correction may lift a pause, which releases the work that it held. */
const releases = (label, to) => isHeld(label) && to === "counted";

export const ADMIN_ACTIONS = {
  pause: actOnAnnotator("pause", 3, ({ status }) => status !== "paused"),
  reinstate: actOnAnnotator("reinstate", 3, ({ status }) => status === "paused"),
  release: actOnAnnotator("release", 1.5, hasHeldWork, (label) => isHeld(label) && "counted"),
  relabelHeld: actOnAnnotator("relabel", 1.5, hasHeldWork, (label) => isHeld(label) && "discarded"),
  relabelAll: actOnAnnotator(
    "relabel-all",
    0.5,
    hasHeldWork,
    (label, { round }) => (isHeld(label) || label.round === round) && "discarded",
  ),
  retake: actOnAnnotator("retake", 1, ({ status }) => status === "failed"),
  exempt: actOnAnnotator("exempt", 1.5, ({ status }) => status === "failed" || status === "screening"),

  changeInBulk: {
    weight: 4,
    async act(walk) {
      const action = walk.pick(Object.keys(BULK));
      const solutions = walk.someSolutions(4);
      if (solutions.length === 0) return;
      const filter = { ids: (await idsOf(walk, solutions)).join() };
      const wholeProblem = action === "withdraw" && walk.chance(0.5);
      const { changed } = await walk.send(walk.admin, "POST", "~/solution-changes", {
        action,
        filter,
        wholeProblem,
      });
      const sharesProblem = ({ problem }) => solutions.some((each) => each.problem === problem);
      const applies = (wholeProblem ? walk.model.all(sharesProblem) : solutions).filter(BULK[action]);
      expect(changed, `solutions to ${action}`).toBe(applies.length);
      for (const solution of applies) Object.assign(solution, BULK[action](solution));
    },
  },

  selectGeneration: {
    weight: 1,
    async act(walk) {
      const options = { method: "uniform", count: 2, seed: walk.serial };
      const { solutions: queued } = await walk.job("~/selections", options);
      const pool = walk.model.all(
        ({ place, problem }) => place === "pool" && !walk.model.heldOut.has(problem),
      );
      for (const solution of pool) solution.place = (await walk.detail(solution)).placement;
      expect(pool.filter(({ place }) => place === "queue")).toHaveLength(queued);
    },
  },

  writeGold: {
    weight: 1,
    async act(walk) {
      for (const solution of walk.some(
        walk.model.all(({ steps }) => steps.length > 0),
        1,
      )) {
        const gold = { solution: await walk.idOf(solution), verdict: goldVerdict(walk) };
        if (await walk.send(walk.admin, "POST", "~/gold", gold)) solution.place = "gold";
      }
    },
  },
  promoteGold: {
    weight: 1,
    async act(walk) {
      const solutions = walk.some(
        walk.model.all((solution) => walk.model.verdictOn(solution)),
        2,
      );
      if (solutions.length === 0) return;
      const from = await idsOf(walk, solutions);
      const { promoted } = await walk.send(walk.admin, "POST", "~/gold-promotions", { from });
      for (const solution of solutions) solution.place = (await walk.detail(solution)).placement;
      expect(solutions.filter(({ place }) => place === "gold")).toHaveLength(promoted);
    },
  },
  editGold: {
    weight: 3,
    mayMove: releases,
    async act(walk) {
      for (const solution of walk.some(
        walk.model.all(({ place }) => place === "gold"),
        2,
      )) {
        const edit = walk.pick([
          { verdict: goldVerdict(walk) },
          { retired: walk.chance(0.7) },
          { use: walk.pick(["gold", "gold", "practice", "screening"]) },
        ]);
        const options = { dryRun: walk.chance(0.2), enforce: walk.chance(0.5), keepHeld: walk.chance(0.3) };
        await walk.send(walk.admin, "PATCH", `~/gold/${await walk.idOf(solution)}`, { ...edit, ...options });
      }
    },
  },

  startPilot: {
    weight: 1.5,
    async act(walk) {
      const untouched = walk.model.all(
        (each) => ["queue", "pool"].includes(each.place) && !walk.model.verdictOn(each),
      );
      await walk.send(walk.admin, "POST", "~/pilot", { count: 3 });
      // The draw is the server's. If it took a finished solution, the model goes on expecting that one as it was.
      for (const solution of untouched) solution.place = (await walk.detail(solution)).placement;
    },
  },
  endPilot: {
    weight: 0.7,
    async act(walk) {
      await walk.send(walk.admin, "DELETE", "~/pilot");
      for (const solution of walk.model.all(({ place }) => place === "pilot")) solution.place = "queue";
    },
  },

  changeSetting: {
    weight: 4,
    async act(walk) {
      const key = walk.pick(Object.keys(SETTINGS));
      const change = { [key]: walk.pick(SETTINGS[key]) };
      await walk.send(walk.admin, "PATCH", "~/settings", change);
      Object.assign(walk.model.settings, change);
    },
  },

  publishGuidelines: {
    weight: 0.5,
    act: (walk) => walk.send(walk.admin, "PUT", "~/guidelines", { text: `Version ${++walk.serial}.` }),
  },
  /** Someone submits what they hold while the project is archived. */
  archive: {
    weight: 0.5,
    async act(walk) {
      await walk.send(walk.admin, "PUT", "~/archived", { archived: true });
      await LABELLING_ACTIONS.submitLate.act(walk);
      await walk.send(walk.admin, "PUT", "~/archived", { archived: false });
    },
  },

  joinByLink: {
    weight: 1,
    async act(walk) {
      const terms = { consent: "Yes.", maxPeople: 2, expiresAt: Date.now() + 3_600_000 };
      const { url, joined } = await walk.send(walk.admin, "PUT", "~/join-link", terms);
      const arrival = { secret: new URL(url).searchParams.get("link"), consent: true };
      const answer = await walk.send(walk.admin, "POST", "/join", arrival);
      expect(answer !== null, "a place for one more").toBe(joined < terms.maxPeople);
      if (answer) walk.annotators.push(walk.scene.actAs(getUser(walk.scene.db, answer.me.name)));
    },
  },
  /** `bringPeopleBack` makes them annotators again. */
  changeRole: {
    weight: 1,
    act: (walk) =>
      walk.send(walk.admin, "POST", "~/people", {
        names: [walk.pick(walk.annotators).name],
        role: walk.pick(["reviewer", "manager"]),
        changeRoles: true,
      }),
  },
  /** There and back, since the walk's addresses have the name in them. */
  renameProject: {
    weight: 0.5,
    async act(walk) {
      await walk.send(walk.admin, "PUT", "~/name", { name: "renamed" });
      await walk.send(walk.admin, "PUT", "/projects/renamed/name", { name: "p" });
    },
  },

  removePerson: {
    weight: 1,
    act: (walk) => walk.send(walk.admin, "DELETE", `~/people/${walk.pick(walk.annotators).name}`),
  },
  disablePerson: {
    weight: 0.5,
    async act(walk) {
      const person = walk.pick(walk.annotators);
      person.disabled = true;
      await walk.send(walk.admin, "PATCH", `/people/${person.name}`, { disabled: true });
    },
  },
  bringPeopleBack: {
    weight: 2,
    async act(walk) {
      for (const person of walk.annotators.filter(({ disabled }) => disabled)) {
        await walk.send(walk.admin, "PATCH", `/people/${person.name}`, { disabled: false });
        person.disabled = false;
      }
      await walk.send(walk.admin, "POST", "~/people", {
        names: walk.annotators.map(({ name }) => name),
        changeRoles: true,
      });
    },
  },

  /** Leases lapse, and a majority's verdicts reach Feedback. */
  moveClock: {
    weight: 2,
    act(walk) {
      const hours = walk.pick([2, 2, 2, -1]);
      walk.log.push(`The clock moves by ${hours} h`);
      walk.clockShiftMs += hours * 3_600_000;
    },
  },
};
