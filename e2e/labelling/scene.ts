import { expect } from "../support/fixtures.ts";

export const LABEL = "/projects/p/label";

/** Solutions that differ only in their number, so that a test holds in whatever order they are served. */
export function sums(count, steps = 3, from = 1) {
  return Array.from({ length: count }, (_, index) => {
    const n = from + index;
    return {
      problem: `Sum ${n}: add one to $${n}$, ${steps} times.`,
      ground_truth_answer: String(n + steps),
      ground_truth_solution: "The reference solution.",
      steps: Array.from({ length: steps }, (_, step) => `Then $${n + step} + 1 = ${n + step + 1}$.`),
    };
  });
}

/** A project `p` with the solutions queued, and an annotator. */
export async function setUp(stepmark, solutions, { protocol = "first-error", ...settings } = {}, ...flags) {
  const admin = await stepmark.admin();
  const set = (change) => admin.api("PATCH", "/projects/p/settings", change);
  const invite = async (name, role = "annotator") => {
    const { people } = await admin.api("POST", "/projects/p/people", {
      names: [name],
      role,
      withToken: true,
    });
    return { ...people[0], api: (...request) => stepmark.request(people[0].token, ...request) };
  };
  await admin.api("POST", "/projects", { name: "p", protocol });
  await set({ auditShare: 0, secondLook: false, ...settings });
  await stepmark.import("p", solutions, ...flags);
  return { admin, set, invite, ada: await invite("ada") };
}

export const step = (page, number) => page.getByRole("group", { name: `Step ${number}`, exact: true });
export const problemPane = (page) => page.getByRole("region", { name: "Problem" });
/** The task on screen. The page also holds the one before or the next, which only a search by role leaves out. */
export const currentTask = (page) => page.locator(".task-slot:not(.prerendered)");
export const saving = (page) => page.locator("[data-saving]");

/** Waits for a task, and gives the start of its problem, such as "Sum 2:". */
export async function problemOn(page) {
  return /\w+ \d+:/.exec(await problemPane(page).innerText())[0];
}

/** Presses keys one straight after the other. They are separated by spaces. */
export async function press(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

export function expectRatings(page, names) {
  const pressed = currentTask(page).locator(".task-steps .rating[aria-pressed=true]");
  return expect.poll(() => pressed.evaluateAll((all) => all.map((each) => each.ariaLabel))).toEqual(names);
}

/** The exported annotations, each with its solution's problem and its bare ratings. */
export async function annotations(stepmark) {
  const lines = await stepmark.export("p", "--format", "stepmark");
  return lines.flatMap(({ problem, annotations }) =>
    annotations.map((each) => ({ ...each, problem, ratings: each.steps.map(({ rating }) => rating) })),
  );
}

export const of = (all, start) => all.find(({ problem }) => problem.startsWith(start));

/** A trace of the given number of exchanges, each four steps long, after a long system prompt. */
export function trace(exchanges, name = "Trace 1:") {
  const messages = [{ role: "system", content: "Follow the library's lending rules. ".repeat(200) }];
  for (let n = 1; n <= exchanges; n++) {
    const call = { name: "find_book", arguments: JSON.stringify({ shelf: n, title: `Volume ${n}` }) };
    const copies = Array.from({ length: 30 }, (_, copy) => `copy ${n}-${copy + 1}`);
    messages.push(
      { role: "user", content: `${n === 1 ? name : "Next,"} is volume ${n} in?` },
      { role: "assistant", content: null, tool_calls: [{ id: "same", type: "function", function: call }] },
      { role: "tool", tool_call_id: "same", content: JSON.stringify({ copies }) },
      { role: "assistant", content: `Yes, **volume ${n}** is on its shelf.` },
    );
  }
  return { messages };
}
