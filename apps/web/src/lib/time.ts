const dateTime = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });
const relative = new Intl.RelativeTimeFormat("en-GB");

/** "25 Dec 2026, 14:05", in the browser's time zone. */
export function formatMoment(at: number): string {
  return dateTime.format(at);
}

/** "3 minutes ago" for the last day, and the date before that. */
export function formatAge(at: number): string {
  const minutes = Math.floor((Date.now() - at) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return relative.format(-minutes, "minute");
  return minutes < 24 * 60 ? relative.format(-Math.floor(minutes / 60), "hour") : formatMoment(at);
}
