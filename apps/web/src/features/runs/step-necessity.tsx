export function StepNecessity(_: { solution: number }): null {
  return null;
}
