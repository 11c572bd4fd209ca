import { TZDate } from "@date-fns/tz";

/** The days of one time zone, as "2026-03-29". Where the clocks change, a day is not 24 hours long. */
interface Calendar {
  dayOf(at: number): string;
  startOf(day: string): number;
  /** The first moment of the day after. */
  endOf(day: string): number;
}

export function calendarOf(timeZone: string): Calendar {
  const startOf = (day: string, daysLater: number): number => {
    const [year = 0, month = 0, date = 0] = day.split("-").map(Number);
    return new TZDate(year, month - 1, date + daysLater, timeZone).getTime();
  };
  return {
    dayOf: (at) => new TZDate(at, timeZone).toISOString().slice(0, 10),
    startOf: (day) => startOf(day, 0),
    endOf: (day) => startOf(day, 1),
  };
}
