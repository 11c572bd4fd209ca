import { readFileSync } from "node:fs";
import { expect, publicFile } from "./fixtures.ts";

/** Running sums in ProcessBench's shape, four in five with a slip planted at a known step. */
function plantedErrors(count) {
  return Array.from({ length: count }, (_, n) => {
    const length = 3 + (n % 8);
    const label = n % 5 === 0 ? -1 : (n * 3) % length;
    let total = n;
    const steps = Array.from({ length }, (_, step) => {
      const before = total;
      total += 7 + (step === label ? 1 : 0);
      return `Adding seven gives $${before} + 7 = ${total}$.`;
    });
    const problem = `Start from $${n}$ and add seven, ${length} times. Where do you end?`;
    return { id: `sum-${n}`, generator: "planted", problem, steps, final_answer_correct: label < 0, label };
  });
}

/** 1,000 labelled solutions, and a file of them: Omni-MATH where the public files are, and else made-up ones. */
export function labelledSolutions(stepmark) {
  const path = publicFile("processbench-omnimath.json");
  const records = path ? JSON.parse(readFileSync(path, "utf8")) : plantedErrors(1000);
  return { records, path: path ?? stepmark.file(records) };
}

/** The record that an assignment or a gold question shows. */
export function recordOf(records, { problem, steps }) {
  return records.find(
    (record) => record.problem === problem && record.steps.join() === steps.map(({ text }) => text).join(),
  );
}

/** The published first error, or one that differs from it. */
export function firstErrorFor({ label }, right) {
  return right ? label : label === 0 ? 1 : 0;
}

function ratingsFor(firstError, stepCount) {
  return Array.from({ length: firstError < 0 ? stepCount : firstError + 1 }, (_, step) =>
    step === firstError ? -1 : 1,
  );
}

/** Labels the person's next assignment through the API, and gives its record, or null if there is none. */
export async function labelByApi(person, records, choose) {
  const [assignment] = (await person.api("POST", "/projects/p/claim", { count: 1 })).assignments;
  if (!assignment) return null;
  const record = recordOf(records, assignment);
  const firstError = choose(record);
  const steps = ratingsFor(firstError, record.steps.length).map((rating) => ({ rating }));
  await person.api("PUT", `/assignments/${assignment.id}/annotation`, {
    steps,
    finishReason: firstError < 0 ? "solution" : "found_error",
    activeMs: 150_000,
  });
  return record;
}

/** Labels the task on screen by keyboard, and gives its record. */
export async function labelOnScreen(page, person, records, choose) {
  await expect(page.getByRole("region", { name: "Problem" })).toBeVisible();
  // What a person holds comes first, in the order in which the screen shows it.
  const [assignment] = (await person.api("POST", "/projects/p/claim", { count: 1 })).assignments;
  const record = recordOf(records, assignment);
  for (const rating of ratingsFor(choose(record), record.steps.length))
    await page.keyboard.press(rating === 1 ? "1" : "3");
  const stored = page.waitForResponse(
    (response) => response.url().endsWith(`/${assignment.id}/annotation`) && response.ok(),
  );
  await page.keyboard.press("Enter");
  await stored;
  return record;
}
