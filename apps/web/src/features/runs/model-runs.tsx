export function ModelRuns(): null {
  return null;
}
