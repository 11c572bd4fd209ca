export function MyTimePage(): null {
  return null;
}
