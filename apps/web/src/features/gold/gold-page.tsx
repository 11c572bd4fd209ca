export function GoldPage(): null {
  return null;
}
