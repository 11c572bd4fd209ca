export function FeedbackPage(): null {
  return null;
}
