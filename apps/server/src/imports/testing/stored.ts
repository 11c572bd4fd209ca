import { createScene } from "../../testing/scene.ts";

const TABLES = [
  "imports",
  "problems",
  "solutions",
  "solution_steps",
  "samples",
  "images",
  "image_uses",
  "annotations",
  "revisions",
  "scorers",
  "scores",
  "golds",
  "held_out_problems",
  "pending_changes",
  "change_requests",
];

/** The number of rows in each table that an import writes to, hidden or not. Empty tables are left out. */
export function rowCounts({ db }) {
  const counts = TABLES.map((table) => [
    table,
    db.$client.prepare(`select count(*) from ${table}`).pluck().get(),
  ]);
  return Object.fromEntries(counts.filter(([, count]) => count > 0));
}

export const stepmarkText = async (scene) => (await scene.exportText({ format: "stepmark" })).text;

/** A new installation that has imported a scene's `stepmark` export. */
export async function copyOf(scene) {
  const copy = await createScene({ protocol: scene.project().protocol });
  await copy.import(copy.file(await stepmarkText(scene)));
  return copy;
}

/** An annotation of a solution of four steps, as the `stepmark` format spells it. */
export function labelled(firstError, labeler = "someone", more = {}) {
  const length = firstError < 0 ? 4 : firstError + 1;
  return {
    labeler,
    steps: Array.from({ length }, (_, index) => ({ rating: index === firstError ? -1 : 1 })),
    finish_reason: firstError < 0 ? "solution" : "found_error",
    ...more,
  };
}

export const statesOf = ({ db }) =>
  db.$client.prepare("select state from solutions order by id").pluck().all();
