export function QualityPage(): null {
  return null;
}
