/** Labels the next tasks of a person through the API, with these first errors. Each takes six minutes. */
export async function label(person, project, firstErrors) {
  const ids = [];
  for (const firstError of firstErrors) {
    const [task] = (await person.api("POST", `/projects/${project}/claim`, { count: 1 })).assignments;
    await submit(person, task.id, firstError);
    ids.push(task.id);
  }
  return ids;
}

export function submit(person, id, firstError, more = {}) {
  return person.api("PUT", `/assignments/${id}/annotation`, {
    steps: Array.from({ length: firstError < 0 ? 3 : firstError + 1 }, (_, step) =>
      step === firstError ? { rating: -1, ...more } : { rating: 1 },
    ),
    finishReason: firstError < 0 ? "solution" : "found_error",
    activeMs: 360_000,
  });
}

export function sums(count) {
  return Array.from({ length: count }, (_, n) => ({
    problem: `What is ${n} doubled?`,
    steps: [
      "Doubling is adding a number to itself.",
      `So we want $${n} + ${n}$.`,
      `That makes ${2 * n} exactly.`,
    ],
    metadata: { parity: n % 2 ? "odd" : "even" },
  }));
}
