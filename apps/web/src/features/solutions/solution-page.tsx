export function SolutionPage(): null {
  return null;
}
