export function runMeasure(measure, solutions) {
  for (const solution of solutions) measure.add(solution);
  return measure.result();
}
