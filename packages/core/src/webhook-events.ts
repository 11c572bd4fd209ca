export const WEBHOOK_EVENTS = [
  "queue.finished",
  "import.finished",
  "export.finished",
  "run.finished",
  "annotator.paused",
  "screening.finished",
  "review.needed",
] as const;
export type WebhookEvent = (typeof WEBHOOK_EVENTS)[number];
