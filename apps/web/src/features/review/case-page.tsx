export function CasePage(): null {
  return null;
}
