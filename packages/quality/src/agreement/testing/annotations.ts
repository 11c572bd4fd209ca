/** Labels from a sketch with a character per step: + positive, 0 neutral, - negative, ? unrated. */
export function labelsOf(sketch) {
  const steps = [...sketch].map((mark) => ({ rating: { "+": 1, "0": 0, "-": -1, "?": null }[mark] }));
  return { steps, finishReason: sketch.includes("-") ? "found_error" : "solution" };
}

/** One solution, labelled by p0, p1 and so on. */
export const solutionOf = (...sketches) =>
  sketches.map((sketch, index) => ({ labeler: `p${index}`, labels: labelsOf(sketch) }));

export const repeated = (times, solution) => Array(times).fill(solution);
