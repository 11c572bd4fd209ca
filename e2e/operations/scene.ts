import { join, resolve } from "node:path";
import Database from "better-sqlite3";

export const BUILD = resolve(process.env.STEPMARK_BUILD ?? "dist");

export function sums(count, name = "Sum", more = (_n) => ({})) {
  return Array.from({ length: count }, (_, index) => {
    const n = index + 1;
    return {
      id: `${name}-${n}`,
      problem: `${name} ${n}: add one to $${n}$, three times.`,
      ground_truth_answer: String(n + 3),
      steps: [0, 1, 2].map((step) => `Then $${n + step} + 1 = ${n + step + 1}$.`),
      ...more(n),
    };
  });
}

/** A submission on three steps with this first error, or -1 for none. */
export function verdict(firstError, activeMs = 60_000) {
  const steps = Array.from({ length: firstError < 0 ? 3 : firstError + 1 }, (_, index) => ({
    rating: index === firstError ? -1 : 1,
  }));
  return { steps, finishReason: firstError < 0 ? "solution" : "found_error", activeMs };
}

/** Labels up to `count` assignments with the first error that `answer` gives for each, and returns them. */
export async function label(person, count, answer = (_assignment) => 1, project = "p") {
  const done = [];
  while (done.length < count) {
    const [assignment] = (await person.api("POST", `/projects/${project}/claim`, { count: 1 })).assignments;
    if (!assignment) break;
    await person.api("PUT", `/assignments/${assignment.id}/annotation`, verdict(answer(assignment)));
    done.push(assignment);
  }
  return done;
}

/** A project `p` on a running server, with `labelled` of its solutions labelled by the annotator returned. */
export async function populate(stepmark, count, labelled) {
  await stepmark.import("p", sums(count));
  const [ada] = await stepmark.add("annotator", "p", "ada");
  await label(ada, labelled);
  return ada;
}

export const exported = (stepmark) => stepmark.cli("export", "--project", "p", "--format", "stepmark");

/** Goes to the database directly, without Stepmark. */
export function withSqlite(stepmark, work) {
  const sqlite = new Database(join(stepmark.data, "stepmark.db"));
  try {
    return work(sqlite);
  } finally {
    sqlite.close();
  }
}

export function logLines(stepmark) {
  return stepmark.output
    .split("\n")
    .filter((line) => /^\{.*\}$/.test(line))
    .map((line) => JSON.parse(line));
}
