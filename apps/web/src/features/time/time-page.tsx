export function TimePage(): null {
  return null;
}
