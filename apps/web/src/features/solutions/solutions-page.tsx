export function SolutionsPage(): null {
  return null;
}
