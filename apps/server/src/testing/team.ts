import { createScene, solutions } from "./scene.ts";

/** A reviewer and one annotator for each letter of `names`. */
export async function team(names, settings, records = solutions(1)) {
  const scene = await createScene(settings);
  await scene.import(records);
  const rev = scene.person("rev", "reviewer");
  const state = async () =>
    Object.entries((await scene.admin.get("~/progress")).states).find(([, count]) => count > 0)[0];
  const reasons = async () => (await rev.get("~/review")).cases.map(({ reason }) => reason);
  const training = async () =>
    (await scene.export({ training: true, force: true })).map(({ labeler, label }) => [
      labeler,
      label.steps.map((step) => step.completions[0].rating),
    ]);
  return {
    scene,
    rev,
    state,
    reasons,
    training,
    ...Object.fromEntries([...names].map((name) => [name, scene.person(name)])),
  };
}

export const rated = (...ratings) => ({
  steps: ratings.map((rating) => ({ rating })),
  finishReason: ratings.includes(-1) ? "found_error" : "solution",
});
