import { plural, type Trends } from "@stepmark/core";

export const HOUR_MS = 3_600_000;
/** A whole week, so that nights and weekends are part of the pace. */
export const PACE_WINDOW_MS = 7 * 24 * HOUR_MS;
const FEWEST_FINISHED = 10;
const Z = 1.96;

export interface Pace {
  remaining: number;
  /** When real work began in Stepmark. */
  startedAt: number | null;
  hours: { at: number; done: number; activeMs: number }[];
}

/** The interval is the score interval of a Poisson count: it allows for chance, and not for a change of pace. */
export function estimateTimeLeft({ remaining, startedAt, hours }: Pace, now: number): Trends["timeLeft"] {
  const windowStart = Math.ceil((now - PACE_WINDOW_MS) / HOUR_MS) * HOUR_MS;
  const recent = hours.filter(({ at }) => at >= windowStart);
  const n = recent.reduce((sum, { done }) => sum + done, 0);
  const overMs = now - Math.max(windowStart, startedAt ?? now);
  const unknown = (why: string): Trends["timeLeft"] => ({
    remaining,
    overMs,
    activeMs: null,
    estimate: { value: null, why },
  });

  if (remaining === 0) return unknown("No solution is waiting to be labelled.");
  if (startedAt === null) return unknown("Nobody has started labelling, so there is no pace yet.");
  if (n < FEWEST_FINISHED)
    return unknown(
      `A pace needs ${FEWEST_FINISHED} finished in the last 7 days. So far: ${plural(n, "solution")}.`,
    );

  const at = (finished: number): number => (remaining * overMs) / finished;
  const [centre, spread] = [n + (Z * Z) / 2, Z * Math.sqrt(n + (Z * Z) / 4)];
  return {
    remaining,
    overMs,
    activeMs: (remaining * recent.reduce((sum, { activeMs }) => sum + activeMs, 0)) / n,
    estimate: { value: at(n), low: at(centre + spread), high: at(centre - spread), n },
  };
}
