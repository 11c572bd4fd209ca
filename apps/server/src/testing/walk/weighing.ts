/** Weighted consensus for the walk: Bayes' rule written out afresh, on the weights that the server has fitted. */

export function readWeights({ db, project }) {
  const { id } = project();
  const crowd = db.$client.prepare("select crowd from weight_fits where project_id = ?").pluck().get(id);
  const rows = db.$client
    .prepare(
      "select coalesce(u.name, w.labeler), w.weight from labeler_weights w left join users u using (labeler) where w.project_id = ?",
    )
    .raw()
    .all(id);
  return (
    crowd && {
      ...JSON.parse(crowd),
      people: new Map(rows.map(([name, weight]) => [name, JSON.parse(weight)])),
    }
  );
}

/** The likeliest of the answers `[who, firstError]` on so many steps, and its chance. Null in a tie. */
export function likeliest({ reliability, verdictCounts, mistakes, people }, steps, answers) {
  const verdicts = Array.from({ length: steps + 1 }, (_, index) => index - 1);
  const sum = (of) => verdicts.reduce((total, verdict) => total + of(verdict), 0);
  const popularity = (verdict) => (verdictCounts[verdict + 1] ?? 0) + 1;
  const kind = (truth, answer) =>
    answer < 0 ? "noError" : truth >= 0 && Math.abs(truth - answer) === 1 ? "neighbour" : "other";
  const pull = (truth, answer) => (truth === answer ? 0 : popularity(answer) * mistakes[kind(truth, answer)]);
  const joint = (truth) =>
    answers.reduce(
      (product, [who, answer]) => {
        const right = (people.get(who) ?? reliability)[truth < 0 ? "whenSound" : "whenFaulty"];
        return (
          product *
          (answer === truth
            ? right
            : ((1 - right) * pull(truth, answer)) / sum((other) => pull(truth, other)))
        );
      },
      Math.sqrt(popularity(truth)),
    );
  const [first, second] = [...new Set(answers.map(([, answer]) => answer))]
    .map((verdict) => ({ verdict, chance: joint(verdict) / sum(joint) }))
    .sort((a, b) => b.chance - a.chance);
  return second && first.chance - second.chance < 1e-9 ? null : first;
}

export const WEIGHING_ACTIONS = {
  changeConsensus: {
    weight: 2,
    async act(walk) {
      const changes = {
        consensus: walk.chance(0.6) ? "weighted" : "majority",
        confidence: walk.pick([0, 0.6, 0.9]),
      };
      if (await walk.send(walk.admin, "PATCH", "~/settings", changes))
        Object.assign(walk.model.settings, changes);
    },
  },
  reviewLeastSure: {
    weight: 1,
    async act(walk) {
      const before = Object.keys(walk.model.training());
      const answer = await walk.send(walk.admin, "POST", "~/least-sure-reviews", { count: 2 });
      if (!answer?.sent) return;
      const asked = new Map(
        walk.scene.db.$client.prepare("select solution_id, round from review_requests").raw().all(),
      );
      // A held-out problem's solutions can be among the least sure too.
      for (const solution of walk.model.all(
        ({ key, problem }) => before.includes(key) || walk.model.heldOut.has(problem),
      ))
        solution.reviewAskedIn = asked.get(await walk.idOf(solution));
    },
  },
};
