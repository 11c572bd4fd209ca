const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;

/** The days of one time zone, as "2026-03-29". Where the clocks change, a day is not 24 hours long. */
interface Calendar {
  dayOf(at: number): string;
  startOf(day: string): number;
  /** The first moment of the day after. */
  endOf(day: string): number;
}

export function calendarOf(timeZone: string): Calendar {
  // Swedish dates are ISO 8601's.
  const { format } = new Intl.DateTimeFormat("sv-SE", { timeZone, dateStyle: "short" });
  const starts = new Map<number, number>();
  const names = new Map<number, string>();

  /** Found by bisection, since a change of the clocks may leave a day without a midnight. */
  function startNear(midnightUtc: number): number {
    const known = starts.get(midnightUtc);
    if (known !== undefined) return known;
    let [before, within] = [midnightUtc - DAY_MS, midnightUtc + DAY_MS];
    while (within - before > MINUTE_MS) {
      const middle = before + Math.floor((within - before) / MINUTE_MS / 2) * MINUTE_MS;
      if (Date.parse(format(middle)) < midnightUtc) before = middle;
      else within = middle;
    }
    starts.set(midnightUtc, within);
    return within;
  }

  /** By the starts of the days near it, which are kept: formatting a date is slow. */
  function dayOf(at: number): string {
    let midnightUtc = (Math.floor(at / DAY_MS) + 1) * DAY_MS;
    while (startNear(midnightUtc) > at) midnightUtc -= DAY_MS;
    const name = names.get(midnightUtc) ?? new Date(midnightUtc).toISOString().slice(0, 10);
    names.set(midnightUtc, name);
    return name;
  }

  return {
    dayOf,
    startOf: (day) => startNear(Date.parse(day)),
    endOf: (day) => startNear(Date.parse(day) + DAY_MS),
  };
}
