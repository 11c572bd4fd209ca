export function ReviewPage(): null {
  return null;
}
